import { loadProgram } from '../../../src/shading/load.ts';
import { previewOf } from '../../../src/shading/preview.ts';
import { play, type Target } from '../target.ts';

export const shader: Target = {
  file: 'a.sl',
  seeds: [
    `#define K(a) (a * 2)\n#include "b.h"\n#if defined(K) && HALF > 0 /* yes */\nsurface a(float k = 1) {\nCi = K(k) * HALF * Cs;\nOi = Os;\n}\n#else\n#error no\n#endif`,
    `surface a(color c[2] = {1, 2}) {\nfloat f(output float x) { x += 1; return x; }\nfloat k = 0;
illuminance(P, N, PI) { if (f(k) > s) break;\nCi += c[k] * Cl; }\n}`,
    `surface a() {\nmatrix m = 1; float i;\nfor (i = 0; i < 3; i += 1) { if (i == 1) continue;\nsetcomp(m, i, 2, noise(P)); }
Ci = xcomp(transform(m, P)) > 1 ? -Du(Cs) : spline(t, 1, 2, 3, 4);\n}`,
    `surface a(string n = "x") {\nnormal f = faceforward(normalize(N), I);\nif (match("^x", concat(n, "y")) == 1 || !(u < v))
Ci = color "hsv" (0.5, 1, 1) * (ambient() + diffuse(f) + specular(f, -I, 0.1));\nelse Ci = texture(n[1], s, t, "blur", 0.1);\n}`,
    `light a(point from = point "shader" (0, 0, -5); float k = 9) {\nilluminate(from, vector(0, 0, 1), 0.5)\nCl = k / (L . L);\n}`,
    `volume a(float d = 9) {\nfloat x = length(I ^ vector(0, 1, 0));\nwhile (x > d) x /= 2;\nCi = mix(Ci, color(1), clamp(x, 0, 1));\n}`,
    `imager a(uniform float k = 0.5) {\nfloat r[3];\noption("Format", r);\nCi *= mod(xcomp(P) / r[0], k);\nalpha = 1;\n}`,
    `displacement a(varying float k = 0.1) {\nP += k * sin(9 * s) * normalize(N);\nN = calculatenormal(P);\n}`,
  ],
  neighbours: { 'b.h': '#ifndef HALF\n#define HALF 1 // one\n#endif\n' },
  usedOneIn: 10,
  async read({ file, host }) {
    await loadProgram(host, file);
    return async () => play(await previewOf(host, file), { host });
  },
};
