// A landscape of sounds, heard through two microphones that wander through it, one for each ear. After SoundScape, in
// the TBAG paper (Elliott, Schechter, Yeung and Abi-Ezzi, 1994). Listen with headphones.
import {
  box,
  cone,
  cylinder,
  film,
  group,
  label,
  listener,
  plane,
  sphere,
  tone,
  torus,
  trail,
  type Vec3,
} from 'kinora';

const { sin, cos, exp, PI } = Math;
const LENGTH = 16;

/** A note that is struck every `period` seconds, and dies away. */
const struck = (period: number) => (t: number) => exp((-5 * (t % period)) / period);

const VOICES = [
  { name: 'drum', icon: cylinder({ height: 0.7 }), color: '#ff7a59', frequency: 110, loudness: struck(0.5) },
  { name: 'bell', icon: cone(), color: '#ffd166', frequency: 880, loudness: struck(2) },
  { name: 'drone', icon: torus({ radius: 0.45 }), color: '#5fd3a5', frequency: 165, loudness: () => 0.5 },
  { name: 'chime', icon: box({ size: 0.7 }), color: '#6cb4ff', frequency: 660, loudness: struck(0.25) },
  {
    name: 'flute',
    icon: sphere({ radius: 0.45 }),
    color: '#c792ea',
    frequency: 440,
    loudness: (t: number) => sin(PI * t) ** 2,
  },
];

export default film({ duration: LENGTH }, (stage) => {
  stage.camera({ at: [0, 9, 13], lookAt: [0, -0.5, 0] });
  stage.add(plane({ size: 12 }));

  VOICES.forEach(({ name, icon, color, frequency, loudness }, i) => {
    const angle = (2 * PI * i) / VOICES.length;
    const shape = icon.color(color).scale((t) => 1 + 0.25 * loudness(t));
    const voice = tone({ frequency, amplitude: (t) => 0.6 * loudness(t) });
    stage.add(group(shape, voice, label(name, { at: [0, 0.9, 0] })).move([4 * sin(angle), 0.65, -4 * cos(angle)]));
  });

  const microphone = (side: string, way: number) => {
    const path = (t: number): Vec3 => [
      way * 2.8 * sin((2 * PI * t) / LENGTH + 0.3),
      0.4,
      2.8 * cos((2 * PI * t) / LENGTH + 0.3),
    ];
    stage.add(trail(path, { lasts: 3 }));
    return stage.add(group(sphere({ radius: 0.18 }).color('white'), label(side, { at: [0, 0.3, 0] })).move(path));
  };
  stage.add(listener({ left: microphone('L', -1), right: microphone('R', 1) }));
});
