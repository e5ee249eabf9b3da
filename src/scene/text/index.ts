// The public part of scene/text/.
export {};
