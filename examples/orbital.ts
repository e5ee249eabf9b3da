// Hydrogen's 3d orbital turns from one shape into another. Each colour is a surface on which ψ has one value.
import { film, orbit, tex, variable } from 'kinora';
import { axes, isosurface } from 'kinora/plot';

const LEVEL = 0.008;

export default film((stage) => {
  const blend = variable(0);
  // Lengths are in Bohr radii. Both parts are normalised and of one energy, so every blend is an orbital too.
  const psi = (x: number, y: number, z: number, [a, b]: readonly number[]) => {
    const r = Math.sqrt(x * x + y * y + z * z);
    const shape = (a * (3 * z * z - r * r)) / Math.sqrt(6) + b * Math.SQRT2 * x * y;
    return (shape * Math.exp(-r / 3)) / (81 * Math.sqrt(Math.PI));
  };
  const weights = blend.map((angle) => [Math.cos(angle), Math.sin(angle)]);
  const lobes = (level: number, color: string, label: string) =>
    isosurface((x, y, z, t) => psi(x, y, z, weights.at(t)), { level, color, label }).material({ roughness: 0.35 });

  const axis = (name: string) => ({ label: `$${name} / a_0$`, range: [-18, 18] as const });
  stage.add(
    axes(
      { x: axis('x'), y: axis('y'), z: axis('z'), legend: 'right' },
      lobes(LEVEL, '#ff8a5c', `$\\psi = +${LEVEL}$`),
      lobes(-LEVEL, '#58aefc', `$\\psi = -${LEVEL}$`),
    ),
  );
  stage.add(tex`\psi = \cos\alpha\; d_{z^2} + \sin\alpha\; d_{xy}`.scale(0.7).pin('bottom-left'));
  stage.camera(orbit({ period: 24 }));

  stage.wait(1.5);
  stage.play(blend.to(Math.PI / 2, { lasts: 4 }));
  stage.wait(1.5);
});
