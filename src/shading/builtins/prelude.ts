// The built-in functions that are written in the shading language itself.
import { parse } from '../syntax/parse.ts';
import { tokenize } from '../syntax/tokens.ts';
import type { Routine } from '../syntax/tree.ts';

export const COLOR_SPACES: readonly string[] = ['rgb', 'hsv', 'hsl', 'xyz', 'xyy', 'yiq'];

const GEOMETRY = `
float length(vector a) { return sqrt(a.a); }
float distance(point a, b) { return length(a - b); }
vector normalize(vector a) { return a * (1 / max(sqrt(a.a), 1e-30)); }
normal normalize(normal a) { return normalize(vector a); }
float ptlined(point a, b, q) {
  vector along = b - a;
  return distance(q, a + along * clamp((q - a).along / max(along.along, 1e-30), 0, 1));
}
point rotate(point q; float angle; point a, b) {
  vector axis = normalize(b - a), arm = q - a, along = axis * (axis.arm);
  return a + along + (arm - along) * cos(angle) + (axis ^ arm) * sin(angle);
}
vector faceforward(vector n, i, reference) { return n * (i.reference > 0 ? -1 : 1); }
vector faceforward(vector n, i) { return faceforward(n, i, Ng); }
vector reflect(vector i, n) { return i - 2 * (i.n) * n; }
vector refract(vector i, n; float eta) {
  float k = 1 - eta * eta * (1 - (i.n) * (i.n));
  return k < 0 ? vector 0 : eta * i - (eta * (i.n) + sqrt(k)) * n;
}
void fresnel(vector i, n; float eta; output float Kr, Kt) {
  float before = abs(normalize(i).normalize(n)), k = 1 - eta * eta * (1 - before * before), after = sqrt(k);
  float across = (eta * before - after) / (eta * before + after), along = (before - eta * after) / (before + eta * after);
  Kr = k <= 0 ? 1 : (across * across + along * along) / 2;
  Kt = 1 - Kr;
}
void fresnel(vector i, n; float eta; output float Kr, Kt; output vector R, T) {
  vector mirrored = reflect(i, n), bent = refract(i, n, eta);
  fresnel(i, n, eta, Kr, Kt);
  R = mirrored;
  T = bent;
}
float depth(point p) { return __depth(zcomp(p)); }

matrix translate(matrix m; vector by) { return matrix(1,0,0,0, 0,1,0,0, 0,0,1,0, by[0],by[1],by[2],1) * m; }
matrix scale(matrix m; point by) { return matrix(by[0],0,0,0, 0,by[1],0,0, 0,0,by[2],0, 0,0,0,1) * m; }
matrix rotate(matrix m; float angle; vector axis) {
  point x = rotate(point(1,0,0), angle, 0, axis), y = rotate(point(0,1,0), angle, 0, axis), z = x ^ y;
  return matrix(x[0],x[1],x[2],0, y[0],y[1],y[2],0, z[0],z[1],z[2],0, 0,0,0,1) * m;
}`;

const derivativesOf = (type: string): string => `
${type} Du(${type} x) { return __alongu(x) / du; }
${type} Dv(${type} x) { return __alongv(x) / dv; }
${type} Deriv(${type} x; float y) {
  float a = __alongu(y), b = __alongv(y), slight = 1e-3 * (abs(a) + abs(b));
  return (abs(a) > slight ? __alongu(x) / a : 0) + (abs(b) > slight ? __alongv(x) / b : 0);
}`;

const DERIVATIVES = `${['float', 'color', 'vector'].map(derivativesOf).join('')}
float area(point p) { return length(__alongu(p) ^ __alongv(p)); }
float area(point p; string measure) { return area(p); }
normal calculatenormal(point p) { return (Du(p) ^ Dv(p)) * ((dPdu ^ dPdv).Ng < 0 ? -1 : 1); }
float __filterstep(float edge, low, high) { return high > low ? clamp((high - edge) / (high - low), 0, 1) : step(edge, low); }
float filterstep(float edge, a, b) { return __filterstep(edge, min(a, b), max(a, b)); }
float filterstep(float edge, x; string option; float width) {
  float reach = (abs(__alongu(x)) + abs(__alongv(x))) * (option == "width" ? width : 1) / 2;
  return __filterstep(edge, x - reach, x + reach);
}
float filterstep(float edge, x) { return filterstep(edge, x, "width", 1); }
float filterstep(float edge, x; string option, filter) { return filterstep(edge, x); }
float filterstep(float edge, x; string a, filter, b; float width) { return filterstep(edge, x, b, width); }
float filterstep(float edge, x; string a; float width; string b, filter) { return filterstep(edge, x, a, width); }`;

/** The specification leaves the highlight to the renderer. This one is that of the built-in surfaces. */
const LIGHTING = `
color diffuse(normal n) {
  color sum = __bounced();
  illuminance(P, n, PI / 2) sum += Cl * ((1 - __nondiffuse()) * (L.n) / length(L));
  return sum;
}
color specularbrdf(vector l; normal n; vector eye; float roughness) {
  vector halfway = l + eye;
  return __gloss(n.halfway / max(length(halfway), 1e-3), 8 / max(roughness, 1e-4));
}
color specular(normal n; vector eye; float roughness) {
  color sum = 0;
  illuminance(P, n, PI / 2) sum += Cl * (1 - __nonspecular()) * specularbrdf(normalize(L), n, eye, roughness);
  return sum;
}
color phong(normal n; vector eye; float size) {
  color sum = 0;
  vector mirrored = reflect(-normalize(eye), normalize(n));
  illuminance(P, n, PI / 2) sum += Cl * ((1 - __nonspecular()) * pow(max(0, mirrored.normalize(L)), size));
  return sum;
}`;

/** What shaders for other renderers often call. */
const EXTENSIONS = `
float raylevel() { float level = 0; rayinfo("depth", level); return level; }
float isshadowray() { string type = ""; rayinfo("type", type); return type == "transmission"; }
color visibility(point from, to) { return 1 - shadow("", from); }
color transmission(point from, to) { return visibility(from, to); }
color specularstd(normal n; vector eye; float roughness) { return specular(n, eye, 8 * roughness); }`;

/** XYZ is for the primaries of sRGB. */
const COLORS = `
float __hue(color c; float most, range) {
  float sixths = most == c[0] ? c[1] - c[2] : most == c[1] ? c[2] - c[0] + 2 * range : c[0] - c[1] + 4 * range;
  return range > 0 ? mod(sixths / range / 6, 1) : 0;
}
color __pure(float hue) { return clamp(abs(mod(6 * hue + color(0, 4, 2), 6) - 3) - 1, 0, 1); }
color __fromrgb(string space; color c) {
  float most = max(c[0], c[1], c[2]), least = min(c[0], c[1], c[2]), range = most - least;
  color made = c;
  if (space == "hsv" || space == "HSV") made = (__hue(c, most, range), most > 0 ? range / most : 0, most);
  else if (space == "hsl" || space == "HSL")
    made = (__hue(c, most, range), range > 0 ? range / (1 - abs(most + least - 1)) : 0, (most + least) / 2);
  else if (space == "YIQ" || space == "yiq")
    made = (c.(0.299, 0.587, 0.114), c.(0.596, -0.274, -0.322), c.(0.211, -0.523, 0.312));
  else if (space == "xyz" || space == "XYZ" || space == "xyY" || space == "xyy") {
    made = (c.(0.412391, 0.357584, 0.180481), c.(0.212639, 0.715169, 0.072192), c.(0.019331, 0.119195, 0.950532));
    float sum = max(made.(1, 1, 1), 1e-30);
    if (space == "xyY" || space == "xyy") made = (made[0] / sum, made[1] / sum, made[1]);
  }
  return made;
}
color __torgb(string space; color c) {
  color made = c;
  if (space == "hsv" || space == "HSV") made = c[2] * mix(color 1, __pure(c[0]), c[1]);
  else if (space == "hsl" || space == "HSL") made = c[2] + (__pure(c[0]) - 0.5) * c[1] * (1 - abs(2 * c[2] - 1));
  else if (space == "YIQ" || space == "yiq")
    made = (c.(1, 0.956171, 0.621433), c.(1, -0.272689, -0.646813), c.(1, -1.103744, 1.700623));
  else if (space == "xyz" || space == "XYZ" || space == "xyY" || space == "xyy") {
    color x = c;
    if (space == "xyY" || space == "xyy") x = color(c[0], c[1], 1 - c[0] - c[1]) * c[2] / max(c[1], 1e-30);
    made = (x.(3.24097, -1.537383, -0.498611), x.(-0.969244, 1.875968, 0.041555), x.(0.05563, -0.203977, 1.056972));
  }
  return made;
}
color ctransform(string to; color c) { return __fromrgb(to, c); }
color ctransform(string from, to; color c) { return __fromrgb(to, __torgb(from, c)); }`;

let routines: Map<string, Routine[]> | undefined;

/** By their names. */
export function preludeRoutines(): ReadonlyMap<string, readonly Routine[]> {
  if (routines) return routines;
  routines = new Map();
  for (const routine of parse(tokenize(GEOMETRY + DERIVATIVES + LIGHTING + EXTENSIONS + COLORS, 'built-in'))
    .statements as Routine[])
    routines.set(routine.name, [...(routines.get(routine.name) ?? []), routine]);
  return routines;
}
