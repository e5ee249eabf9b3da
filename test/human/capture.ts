/** The names of a limb's joints from the trunk out, as three programs write them. */
export const SPELLINGS = {
  plain: (side, limb) =>
    (limb === 'arm' ? ['Arm', 'ForeArm', 'Hand'] : ['UpLeg', 'Leg', 'Foot']).map((bone) => side + bone),
  prefixed: (side, limb) =>
    (limb === 'arm' ? ['Shldr', 'ForeArm', 'Hand'] : ['Thigh', 'Shin', 'Foot']).map(
      (bone) => side[0].toLowerCase() + bone,
    ),
  suffixed: (side, limb) =>
    (limb === 'arm' ? ['upper_arm', 'forearm', 'hand'] : ['thigh', 'shin', 'foot']).map((bone) => `${bone}.${side[0]}`),
};

/**
 * A BVH file of one second, in which a body glides forward by its legs' length. Its left arm hangs, its right is out to
 * the side with the elbow at 60°, and its head is turned by 30°.
 */
export function capture({ names = 'plain', rest = 'T', unit = 1 } = {}) {
  const turns = [];
  const joint = (name, offset, turn = [0, 0, 0], children = () => 'End Site\n{\nOFFSET 0 0 0\n}') => {
    turns.push(...turn);
    return `JOINT ${name}\n{\nOFFSET ${offset.map((x) => x * unit).join(' ')}\nCHANNELS 3 Zrotation Yrotation Xrotation\n${children()}\n}\n`;
  };
  const limb = (side, kind, root, bone, [first, second] = []) => {
    const [a, b, c] = SPELLINGS[names](side, kind);
    return joint(a, root, first, () => joint(b, bone, second, () => joint(c, bone)));
  };
  const arms = () =>
    rest === 'T'
      ? limb('Left', 'arm', [0.2, 0.3, 0], [0.3, 0, 0], [[-90, 0, 0]]) +
        limb('Right', 'arm', [-0.2, 0.3, 0], [-0.3, 0, 0], [undefined, [0, 60, 0]])
      : limb('Left', 'arm', [0.2, 0.3, 0], [0, -0.3, 0]) +
        limb(
          'Right',
          'arm',
          [-0.2, 0.3, 0],
          [0, -0.3, 0],
          [
            [-90, 0, 0],
            [0, 0, -60],
          ],
        );
  const tree =
    limb('Left', 'leg', [0.1, 0, 0], [0, -0.5, 0]) +
    limb('Right', 'leg', [-0.1, 0, 0], [0, -0.5, 0]) +
    joint('Chest', [0, 0.2, 0], undefined, () => arms() + joint('Head', [0, 0.4, 0], [0, 30, 0]));
  const frames = [0, 1].map((z) => [0, 1.07 * unit, z * unit, ...turns].join(' '));
  return `HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n${tree}}\nMOTION\nFrames: 2\nFrame Time: 1\n${frames.join('\n')}\n`;
}
