import { fadeOut, film, group, listener, narration, sound, sphere, tone, variable } from 'kinora';
import { describe, expect, it } from 'vitest';
import { Mixer, SAMPLE_RATE } from '../../src/render/audio/mixer.ts';
import { openTake } from '../../src/scene/open-take.ts';

const sine = (hertz, sampleRate, seconds) =>
  Float32Array.from({ length: sampleRate * seconds }, (_, i) => 0.5 * Math.sin((2 * Math.PI * hertz * i) / sampleRate));

const RECORDINGS = {
  'a.wav': { sampleRate: 44_100, channels: [sine(440, 44_100, 1)] },
  'stereo.wav': { sampleRate: 48_000, channels: [sine(300, 48_000, 1), sine(500, 48_000, 1)] },
  'click.wav': { sampleRate: 48_000, channels: [Float32Array.of(0.9, 0, 0, 0)] },
};
const host = { read: async () => new Uint8Array(), decodeSound: async (_, path) => RECORDINGS[path] };

const open = (build) => openTake(film(build), { host });
const mix = async (build, from, seconds) => new Mixer(await open(build), from).read(Math.round(seconds * SAMPLE_RATE));
const peak = (samples) => samples.reduce((most, x) => Math.max(most, Math.abs(x)), 0);
const fromOrigin = (stage) => stage.camera({ at: [0, 0, 0], lookAt: [0, 0, -1] });

function pitchOf(samples) {
  const crossings = [];
  for (let i = 1; i < samples.length; i++) {
    if (samples[i - 1] < 0 && samples[i] >= 0) crossings.push(i - samples[i] / (samples[i] - samples[i - 1]));
  }
  return (SAMPLE_RATE * (crossings.length - 1)) / (crossings.at(-1) - crossings[0]);
}

describe('tones', () => {
  it('follow their frequency as a rate, not as a factor of t', async () => {
    const [left] = await mix((stage) => stage.add(tone({ frequency: (t) => 200 + 100 * t })), 1.95, 0.1);
    expect(pitchOf(left)).toBeCloseTo(400, 0);
  });

  it('do not click when frequency, amplitude and phase jump, the camera cuts, or they come and go', async () => {
    const [left] = await mix(
      (stage) => {
        fromOrigin(stage);
        stage.wait(0.0513);
        const note = stage.add(tone({ frequency: 200, phase: 1.5, amplitude: 1 }).move([-1, 0, 0]));
        for (const change of [{ frequency: 300 }, { amplitude: 0.1 }, { amplitude: 1 }, { phase: 4.5 }]) {
          stage.wait(0.1031);
          stage.play(note.set(change));
        }
        stage.wait(0.1);
        stage.camera({ at: [-1, 0, 1], lookAt: [-1, 0, 0] });
        stage.wait(0.1007);
        stage.remove(note);
      },
      0,
      0.8,
    );
    const steepestOfASine = (2 * Math.PI * 300) / SAMPLE_RATE;
    expect(peak(left)).toBeCloseTo(1, 2);
    expect(peak(left.map((x, i) => x - (left[i - 1] ?? 0)))).toBeLessThan(1.8 * steepestOfASine);
    expect(peak(left.subarray(-2000))).toBe(0);
  });

  it.each(['triangle', 'square', 'sawtooth'])('can be a %s', async (wave) => {
    const [left] = await mix(
      (stage) => stage.add(listener(), tone({ wave, frequency: 250 }).move([-1, 0, 0])),
      0.1,
      0.2,
    );
    const power = left.reduce((sum, x) => sum + x * x, 0) / left.length;
    expect(Math.sqrt(power)).toBeCloseTo(wave === 'square' ? 0.5 : 0.5 / Math.sqrt(3), 2);
    expect(pitchOf(left)).toBeCloseTo(250, 0);
  });

  it('fade with their group', async () => {
    const build = (stage) => stage.play(fadeOut(stage.add(group(sphere(), tone())), { ease: 'linear' }));
    const [[early], [late]] = [await mix(build, 0.245, 0.01), await mix(build, 0.745, 0.01)];
    expect(peak(early) / peak(late)).toBeCloseTo(3, 0);
  });
});

describe('place', () => {
  const heard = (position, ...others) =>
    mix((stage) => [fromOrigin(stage), stage.add(tone({ frequency: 1000 }).move(position), ...others)], 0.5, 0.2);

  it('halves the amplitude at twice the distance', async () => {
    const [[near], [far]] = [await heard([0, 0, -2]), await heard([0, 0, -4])];
    expect(peak(near)).toBeCloseTo((0.5 * Math.SQRT1_2) / 2, 3);
    expect(peak(near) / peak(far)).toBeCloseTo(2, 3);
  });

  it('puts what is on the right in the right channel', async () => {
    const [left, right] = await heard([1, 0, 0]);
    expect([peak(left), peak(right)]).toEqual([expect.closeTo(0, 4), expect.closeTo(0.5, 3)]);
  });

  it('shifts the pitch as Doppler says, for a moving source and a moving listener', async () => {
    expect(pitchOf((await heard((t) => [0, 0, -100 + 34.3 * t]))[0])).toBeCloseTo(1000 / 0.9, 1);
    expect(pitchOf((await heard((t) => [0, 0, -5 - 34.3 * t]))[0])).toBeCloseTo(1000 / 1.1, 1);
    expect(
      pitchOf(
        (
          await heard(
            [0, 0, -100],
            listener().move((t) => [0, 0, -34.3 * t]),
          )
        )[0],
      ),
    ).toBeCloseTo(1100, 1);
  });

  it('is heard by any node, facing as it does', async () => {
    const [left, right] = await mix(
      (stage) => {
        const head = stage.add(sphere().rotate([0, 1, 0], Math.PI).move([5, 0, 0]));
        stage.add(listener({ on: head }), tone().move([6, 0, 0]));
      },
      0.1,
      0.1,
    );
    expect([peak(left), peak(right)]).toEqual([expect.closeTo(0.5, 3), expect.closeTo(0, 4)]);
  });

  it('gives each of two microphones its own distance and shift', async () => {
    const [left, right] = await heard(
      (t) => [34.3 * (t - 0.6), 0, 0],
      listener({ left: [-100, 0, 0], right: [400, 0, 0] }),
    );
    expect([pitchOf(left), pitchOf(right)]).toEqual([expect.closeTo(1000 / 1.1, 1), expect.closeTo(1000 / 0.9, 1)]);
    expect(peak(left) / peak(right)).toBeCloseTo(4.1, 1);
  });
});

describe('recordings', () => {
  it('play narration as it is, and make the film as long', async () => {
    const take = await open(async (stage) => stage.add((await narration('stereo.wav')).move([100, 0, 0])));
    expect(take.duration).toBe(1);
    for (const [channel, samples] of new Mixer(take).read(48_000).entries()) {
      expect(peak(samples.map((x, i) => x - RECORDINGS['stereo.wav'].channels[channel][i]))).toBeLessThan(1e-6);
    }
  });

  it('are resampled cleanly, follow their pitch, and loop', async () => {
    const [left] = await mix(async (stage) => stage.add(await narration('a.wav', { pitch: 1.5, loop: true })), 2, 1);
    expect(peak(left.map((x, i) => x - 0.5 * Math.sin((2 * Math.PI * 660 * i) / SAMPLE_RATE)))).toBeLessThan(1e-3);
  });

  it('start on the exact sample after ten minutes, however far away', async () => {
    const at = (17_982 * 1001) / 30_000;
    const [left] = await mix(
      async (stage) => [fromOrigin(stage), stage.at(at).add((await sound('click.wav')).move([0, 0, -300]))],
      599,
      2,
    );
    const loudest = left.indexOf(peak(left));
    expect(599 + loudest / SAMPLE_RATE).toBeCloseTo(at, 4);
  });
});

it('gives the same samples wherever the mix begins, in any blocks', async () => {
  const take = await open((stage) => {
    const frequency = variable(200);
    stage.add(
      sphere(),
      tone({ frequency }).move((t) => [Math.sin(3 * t), 0, 0]),
    );
    stage.play(frequency.to(900));
  });
  const [whole] = new Mixer(take).read(48_000);
  const later = new Mixer(take, 0.501);
  expect([...later.read(77)[0], ...later.read(1000)[0]]).toEqual([...whole.subarray(24_048, 25_125)]);
});

it('warns of clipping', async () => {
  const mixer = new Mixer(await open((stage) => stage.add(listener(), tone({ amplitude: 3 }))));
  expect(peak(mixer.read(4800)[0])).toBe(1);
  expect(mixer.warnings[0].message).toMatch(/clipped.* 2\.1 times/);
});
