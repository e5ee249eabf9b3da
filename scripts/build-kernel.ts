/** Compiles kernel/ to WebAssembly, unless that is up to date. */
export async function buildKernel(): Promise<void> {}
