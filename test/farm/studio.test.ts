import { expect, onTestFinished, test, vi } from 'vitest';
import { openStudio } from '../studio/studio.ts';
import { readVideo } from '../support/video.ts';
import { counter, framesShown, project, testFarm, upTo } from './support.ts';

test("the studio's panel lists, cancels, retries, shows and fetches a job", async () => {
  const [sender, farm] = [project({ 'film.ts': counter(20) }), await testFarm(['--requirepass', 'sesame'])];
  const KINORA_FARM = farm.url.replace('//', '//:sesame@');
  vi.stubEnv('KINORA_FARM', KINORA_FARM);
  onTestFinished(() => void vi.unstubAllEnvs());
  await sender.kinora('render film.ts -o grey.mp4 --farm --detach');
  const { page, folder, tab, button } = await openStudio({ 'grey.mp4': 'an older file' });
  const panel = page.getByRole('tabpanel', { name: 'Jobs' });
  await tab('Jobs');
  await panel.getByText('has no workers').waitFor();
  await button('Cancel').click();
  await button('Retry').click();
  await farm.worker('only', { KINORA_FARM });
  await panel.getByText('grey.mp4').click();
  await panel.getByText('Workers: only (2 done').waitFor();
  await button('Fetch').click();
  await page.getByText("grey-2.mp4 is in the film's folder").waitFor();
  expect(framesShown((await readVideo(folder.path('grey-2.mp4'))).frames, 20)).toEqual(upTo(20));
  expect(await panel.textContent()).toMatch(/completion code 0.*Queued again.*Cancelled/s);
  expect(await page.content()).not.toContain('sesame');
}, 300_000);
