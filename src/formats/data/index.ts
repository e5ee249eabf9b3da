// The public part of formats/data/.
export {};
