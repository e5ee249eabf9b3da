// What the kernel asks of the TypeScript side in the middle of a frame, so that only what is needed gets made.

/** The Mesh for a solid at a level, given the solid's table of levels. */
export declare function meshAtLevel(levels: usize, level: i32): usize;

/** The Sheet for a face of a cascade, given the light's table of sheets. */
export declare function sheetFor(sheets: usize, cascade: i32, face: i32): usize;

/** Has a surface's shader turn the planes that describe some points into those of their colours. */
export declare function runProgram(program: usize, count: i32, points: usize, results: usize): void;

/** Has a view's imager change the pixels of a tile. */
export declare function runImager(imager: usize, pixels: usize, left: i32, top: i32): void;
