// Line drawings of random scenes, against rays cast by three.js.
import { box, line, polyhedron, random, sphere } from 'kinora';
import { Matrix4, Ray, Sphere, Vector3 } from 'three';
import { expect, it } from 'vitest';
import { Projection } from '../../src/scene/projection.ts';
import { between, distanceTo, frameOf, linesOf, segmentsOf } from './support.ts';

function randomScene(seed) {
  const next = random(seed);
  const point = (reach) => [0, 1, 2].map(() => reach * (2 * next() - 1));
  const many = (count, make) => Array.from({ length: count }, make);
  const nodes = [
    ...many(5, () =>
      box({ size: point(1).map((x) => 1.2 + x) })
        .rotate(point(1), 6 * next())
        .move(point(1.5)),
    ),
    // Loose triangles in one mesh, which cut each other and the boxes.
    polyhedron({ points: many(12, () => point(3)), faces: many(4, (_, i) => [3 * i, 3 * i + 1, 3 * i + 2]) }),
    line(many(6, () => point(3))),
  ];
  const cameras = [
    { at: [7, 3, 8], lookAt: [0, 0, 0], fov: 40 },
    { at: [-5, 6, 4], lookAt: [0, 0, 0], height: 7 },
    // Among the bodies, and often inside one.
    { at: point(1.5), lookAt: point(3), fov: 90 },
  ];
  return frameOf(cameras[seed % 3], nodes);
}

/** The triangles and the straight lines of a view, in the world. */
function geometryOf({ items }) {
  const [triangles, edges] = [[], []];
  for (const { geometry, matrix } of items) {
    const at = (i) => new Vector3().fromArray(geometry.positions, 3 * i).applyMatrix4(new Matrix4().fromArray(matrix));
    const { indices = [], edges: pairs } = geometry;
    for (let i = 0; i < indices.length; i += 3) triangles.push([0, 1, 2].map((k) => at(indices[i + k])));
    if (pairs) for (let i = 0; i < pairs.length; i += 2) edges.push([at(pairs[i]), at(pairs[i + 1])]);
    else for (let i = 1; i < geometry.positions.length / 3; i++) edges.push([at(i - 1), at(i)]);
  }
  return { triangles, edges };
}

function rayThrough({ matrix, projection, screen }, [x, y]) {
  const toWorld = new Matrix4().fromArray(matrix);
  const onScreen = new Vector3(((x - 400) * screen.size) / 600, ((300 - y) * screen.size) / 600, -screen.distance);
  const from = projection === 'perspective' ? new Vector3() : onScreen.clone().setZ(100);
  return new Ray(from, onScreen.sub(from).normalize()).applyMatrix4(toWorld);
}

/** The distance along a ray to each triangle that it meets, with that triangle, the nearest first. */
function hitsOf(ray, triangles) {
  return triangles
    .map((triangle) => [ray.intersectTriangle(...triangle, false, new Vector3())?.distanceTo(ray.origin), triangle])
    .filter(([distance]) => distance !== undefined)
    .sort(([a], [b]) => a - b);
}

it.each(Array.from({ length: 24 }, (_, seed) => seed))('agrees with ray casting in scene %d', async (seed) => {
  const frame = await randomScene(seed);
  const { camera } = frame.views[0];
  const { triangles, edges } = geometryOf(frame.views[0]);
  const { visible, hidden } = await linesOf(frame);
  const [drawn, dashed] = [segmentsOf(visible), segmentsOf(hidden)];
  const projection = new Projection(camera, frame.size);
  const faults = [];

  // Each point of each edge is in the list that it belongs in.
  let sampled = 0;
  for (const [a, b] of edges) {
    for (let t = 0.013; t < 1; t += 0.04) {
      const point = a.clone().lerp(b, t);
      const [x, y, depth] = projection.project(point.toArray());
      if ((depth <= 0 && camera.projection === 'perspective') || x < 1 || y < 1 || x > 799 || y > 599) continue;
      const ray = rayThrough(camera, [x, y]);
      const isHidden = hitsOf(ray, triangles)[0]?.[0] < point.distanceTo(ray.origin) - 1e-7;
      // A hidden line that lies just under a visible one is not drawn as well.
      if (distanceTo(isHidden ? [...dashed, ...drawn] : drawn, [x, y]) > 0.06) faults.push(['lost', x, y]);
      sampled++;
    }
  }

  // Each point that is drawn is on an edge in plain sight, or where the two nearest faces meet.
  for (const [a, b] of drawn.filter(([p, q]) => Math.hypot(p[0] - q[0], p[1] - q[1]) > 1)) {
    for (const pixel of [0.1, 0.5, 0.9].map((t) => between(a, b, t))) {
      const ray = rayThrough(camera, pixel);
      const [[nearest = Infinity] = [], [second] = []] = hitsOf(ray, triangles);
      const isSeen = ([p, q]) => {
        const [onRay, onEdge] = [new Vector3(), new Vector3()];
        ray.distanceSqToSegment(p, q, onRay, onEdge);
        const scale = projection.pixelsPerUnit(projection.depthOf(onRay.toArray()));
        return onRay.distanceTo(onEdge) * scale < 0.06 && (onRay.distanceTo(ray.origin) - nearest) * scale < 2;
      };
      const isCut = (second - nearest) * projection.pixelsPerUnit(nearest) < 2;
      if (!isCut && !edges.some(isSeen)) faults.push(['stray', ...pixel]);
    }
  }

  // Wherever the nearest plane changes between two neighbouring pixels, there is a line.
  const normalAt = (pixel) => {
    const [p, q, r] = hitsOf(rayThrough(camera, pixel), triangles)[0]?.[1] ?? [];
    return p ? q.clone().sub(p).cross(r.clone().sub(p)).normalize() : new Vector3(2, 2, 2);
  };
  for (const y of [171.3, 300.7, 420.1]) {
    const normals = Array.from({ length: 400 }, (_, i) => normalAt([2 * i + 0.5, y]));
    for (let i = 1; i < 400; i++) {
      const isEdge = normals[i].distanceTo(normals[i - 1]) > 1e-6;
      if (isEdge && distanceTo(drawn, [2 * i - 0.5, y]) > 1.1) faults.push(['missing', 2 * i, y]);
    }
  }

  expect(sampled).toBeGreaterThan(10);
  expect(faults).toEqual([]);
});

it.each([1, 2, 3, 4, 5, 6])('agrees with rays cast at true spheres in scene %d', async (seed) => {
  const next = random(seed);
  const balls = Array.from(
    { length: 7 },
    () => new Sphere(new Vector3(next(), next(), next()).subScalar(0.5).multiplyScalar(3), 0.4 + 0.7 * next()),
  );
  const nodes = balls.map(({ center, radius }) => sphere({ radius }).move(center.toArray()));
  const frame = await frameOf({ at: [3, 2, 7], lookAt: [0, 0, 0], fov: 40 }, nodes);
  const drawn = segmentsOf((await linesOf(frame)).visible);
  const ballAt = (pixel) => {
    const ray = rayThrough(frame.views[0].camera, pixel);
    const distances = balls.map((ball) => ray.intersectSphere(ball, new Vector3())?.distanceTo(ray.origin) ?? Infinity);
    return Math.min(...distances) < Infinity ? distances.indexOf(Math.min(...distances)) : -1;
  };
  // Lines are drawn where the ball in sight changes, and nowhere else.
  const faults = [];
  for (let y = 5; y < 600; y += 17) {
    const row = Array.from({ length: 800 }, (_, x) => ballAt([x, y]));
    for (let x = 1; x < 800; x++)
      if (row[x] !== row[x - 1] && distanceTo(drawn, [x - 0.5, y]) > 1) faults.push(['missing', x, y]);
  }
  for (const [x, y] of drawn.map(([a, b]) => between(a, b, 0.5))) {
    const around = Array.from({ length: 16 }, (_, i) =>
      ballAt([x + 0.8 * Math.cos(0.4 * i), y + 0.8 * Math.sin(0.4 * i)]),
    );
    if (new Set(around).size === 1) faults.push(['stray', x, y]);
  }
  expect(drawn.length).toBeGreaterThan(100);
  expect(faults).toEqual([]);
});
