// The public part of constraints/.
export {};
