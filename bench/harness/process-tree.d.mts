export function processTree(root: number): { megabytes(file: string, field: string): number }[];
