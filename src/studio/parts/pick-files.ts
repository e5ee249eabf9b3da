/** Shows the system's dialog for choosing files. */
export function pickFiles({ multiple = false }, take: (files: File[]) => unknown): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple });
  input.onchange = () => input.files?.length && take([...input.files]);
  input.click();
}
