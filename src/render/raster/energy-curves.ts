// How much light a GGX coat reflects in all, by the angle that it is seen from. Two things follow from it: what is
// left to enter the paint beneath (Fdez-Agüera, 2019), and what single scattering loses (Turquin, 2019).
import { TAU } from '../../math/scalar.ts';

const DIELECTRIC = 0.04;
const SAMPLES = 256;
/** Cosines of the viewing angle through which the curves pass. */
const NODES = [0.05, 0.2, 0.5, 0.8, 1];
const ROUGHNESS_STEPS = 64;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** The reflectance is `headOn * scale + bias`. Integrated over half vectors drawn from the distribution. */
function reflectance(roughness: number, cosine: number): { scale: number; bias: number } {
  const width = roughness ** 4;
  const masking = (c: number): number => Math.sqrt(width + (1 - width) * c * c);
  const sine = Math.sqrt(1 - cosine * cosine);
  let [scale, bias] = [0, 0];
  for (let i = 0; i < SAMPLES; i++) {
    const share = (i + 0.5) / SAMPLES;
    const upright = Math.sqrt((1 - share) / (1 + (width - 1) * share));
    const toHalf = sine * Math.sqrt(1 - upright * upright) * Math.cos(TAU * GOLDEN * i) + cosine * upright;
    const toLight = 2 * toHalf * upright - cosine;
    if (toLight <= 0) continue;
    const weight = (2 * toLight * toHalf) / (upright * (toLight * masking(cosine) + cosine * masking(toLight)));
    const fresnel = (1 - toHalf) ** 5;
    scale += (weight * (1 - fresnel)) / SAMPLES;
    bias += (weight * fresnel) / SAMPLES;
  }
  return { scale, bias };
}

/** The coefficients, highest power first, of the polynomial through values at the nodes. */
function polynomialThrough(values: readonly number[]): number[] {
  const sum = NODES.map(() => 0);
  for (const [i, node] of NODES.entries()) {
    let term = [values[i]];
    for (const other of NODES.filter((each) => each !== node)) {
      term = [...term, 0].map((coefficient, power) => (coefficient - other * (term[power - 1] ?? 0)) / (node - other));
    }
    for (const [power, coefficient] of term.entries()) sum[power] += coefficient;
  }
  return sum;
}

function fitCurves(roughness: number): number[] {
  const samples = NODES.map((cosine) => reflectance(roughness, cosine));
  const entering = samples.map(({ scale, bias }) => {
    const once = DIELECTRIC * scale + bias;
    const again = (1 - scale - bias) * (DIELECTRIC + (1 - DIELECTRIC) / 21);
    return 1 - once / (1 - again);
  });
  const lost = samples.map(({ scale, bias }) => 1 / (scale + bias) - 1);
  return [entering, lost, samples.map(({ bias }) => bias)].flatMap(polynomialThrough);
}

const fitted: number[][] = [];

/** Quartics in the cosine of the viewing angle: the share of even light that enters, the share lost, and the bias. */
export function energyCurves(roughness: number): readonly number[] {
  const step = Math.round(roughness * ROUGHNESS_STEPS);
  fitted[step] ??= fitCurves(step / ROUGHNESS_STEPS);
  return fitted[step];
}
