// The public part of scene/motion/.
export {};
