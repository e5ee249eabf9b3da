// Mirrors, glass and water; displacements; and a light that can be shaped.

/** The patterns use these too. */
export const MIRRORS = `
/* What a mirror shows. Where no rays are traced, that is the background, and a sky that gives the mirror a shape. */
color mirrored(normal n) {
  float traces = 0;
  vector way = reflect(normalize(I), n);
  option("kinora:traces", traces);
  return trace(P, way) + (1 - traces) * (0.12 + 0.6 * smoothstep(-0.1, 0.7, ycomp(way)));
}

color glint(normal n; float index) {
  float Kr, Kt;
  fresnel(I, n, 1 / index, Kr, Kt);
  return Kr * mirrored(n);
}

/* Where rays are traced it bends them, and elsewhere it lets what is behind it show through. */
void clear(color tint, body; float index, Kr, Kt, Ks, roughness) {
  float traces = 0, reflected, passed;
  vector eye = -normalize(I), R, T;
  normal n = FACING;
  option("kinora:traces", traces);
  fresnel(-eye, n, traces == 0 || I.Ng < 0 ? 1 / index : index, reflected, passed, R, T);
  Ci = body + min(1, Kr * reflected) * mirrored(n) + Ks * specular(n, eye, roughness);
  Oi = traces == 0 ? clamp(1 - Kt * passed * tint, 0, 1) : color 1;
  if (traces != 0 && passed > 0) Ci += Kt * passed * tint * trace(P, T);
}
`;

export const EFFECTS = `
surface glass(float Ka = 0.2, Kd = 0, Ks = 0.5, roughness = 0.03, Kr = 1, Kt = 1, eta = 1.5, blur = 0, samples = 1;
    color specularcolor = 1, transmitcolor = 1) {
  clear(transmitcolor, Cs * (0.2 * Ka * ambient() + Kd * diffuse(FACING)), eta, Kr, Kt, Ks, roughness);
}

/* murk is how much of its own colour it has, from 0, clear, to 1, paint. */
surface water(float murk = 0.6, Ks = 0.9, roughness = 0.025, Kr = 2.5, eta = 1.33) {
  normal n = FACING;
  float edge = 1 - abs(n.normalize(I));
  color body = Cs * (ambient() + 0.8 * diffuse(n) + 0.5 * edge * edge);
  clear(mix(Cs, color 1, 0.5) * (1 - murk), murk * body, eta, Kr, 1, Ks, roughness);
}

surface shiny(float Ka = 1, Kd = 0.1, Ks = 1, roughness = 0.2, Kr = 0.8, blur = 0, samples = 1; color specularcolor = 1) {
  normal n = FACING;
  Oi = Os;
  Ci = Os * Cs * (Ka * ambient() + Kd * diffuse(n) + specularcolor * (Ks * specular(n, -normalize(I), roughness) + Kr * mirrored(n)));
}

/* Metal that mirrors a sky of random patches. */
surface rsmetal(float Ka = 1, Ks = 1, Kr = 1, roughness = 0.1) {
  normal n = FACING;
  float sky = smoothstep(0.25, 0.8, noise(2.5 * normalize(vtransform("world", reflect(normalize(I), n))) + 0.37));
  Oi = Os;
  Ci = Os * Cs * (Ka * ambient() + Ks * specular(n, -normalize(I), roughness) + Kr * (0.08 + 0.7 * sky));
}

surface s_pplastic(float Ka = 1, Kd = 0.5, Ks = 0.5, roughness = 0.1, flipS = 0, flipT = 0, MtorFlip = 0;
    color specularcolor = 1; string texturename = "") {
  float across = MtorFlip != 0 ? t : s, down = MtorFlip != 0 ? s : t;
  color paint = Cs;
  if (texturename != "") paint *= color texture(texturename, flipS != 0 ? 1 - across : across, flipT != 0 ? 1 - down : down);
  Oi = Os;
  Ci = Os * coated(paint, Ka, Kd, Ks, roughness, specularcolor);
}

/* Bright at its edges, as in an electron micrograph. */
surface microscope(float Ka = 0.1, Kd = 0.9) {
  Oi = Os;
  Ci = Os * Cs * (Ka + Kd * pow(1 - abs(normalize(N).normalize(I)), 1.2));
}

displacement emboss(float Km = 0.03; string texturename = "") {
  if (texturename != "") lift(-Km * float texture(texturename));
}

displacement dented(float Km = 1, power = 3, frequency = 1, maxoctaves = 6) {
  point p = transform("shader", P) * frequency;
  float width = sizeOf(p), depth = 0, scale = 1, i;
  for (i = 0; i < maxoctaves; i += 1) {
    depth += abs(wave(p * scale + 3.1 * i, width * scale)) / (2 * scale);
    scale *= 2;
  }
  lift(-Km * pow(depth, power));
}

displacement micro_bumps(float Kd = 0.1, mult = 5) {
  point p = transform("shader", P) * mult;
  lift(Kd * fractal(p, sizeOf(p), 3) / 2);
}

/* A screw's thread about zaxis, with freq turns to a unit. */
displacement threads(float freq = 5, depth = 0.05, phase = 0, zmin = -1e20, zmax = 1e20, dampzone = 0;
    point maporigin = point "shader" 0, xaxis = point "shader" (1, 0, 0), yaxis = point "shader" (0, 1, 0),
    zaxis = point "shader" (0, 0, 1)) {
  point origin = transform("shader", maporigin);
  vector p = transform("shader", P) - origin;
  float z = p.normalize(transform("shader", zaxis) - origin);
  float turn = atan(p.(transform("shader", yaxis) - origin), p.(transform("shader", xaxis) - origin));
  float inside = smoothstep(0, dampzone, z - zmin) * smoothstep(0, dampzone, zmax - z);
  lift(depth * inside * sin(2 * PI * (freq * z + phase) + turn) * (1 - smoothstep(0.25, 0.5, widthOf(freq * z))));
}

/* Ripples of fractal noise, which flow at a speed. A bias of about 0.6 keeps them outside the surface. */
displacement waterbump(float Kscale = 0.1, freq = 2, octaves = 3, lacunarity = 2, freq_exp = 1.4, speed = 1, bias = 0) {
  point p = transform("shader", P) * freq;
  float sum = 0, scale = 1, i;
  for (i = 0; i < octaves; i += 1) {
    sum += (2 * noise(p * scale + 5.2 * i, speed * time * sqrt(scale) + 0.5) - 1) * pow(scale, -freq_exp);
    scale *= lacunarity;
  }
  lift(Kscale * (sum + bias));
}

/* Shines along z from its origin, through an opening that is anything from an ellipse to a rectangle. */
#define UBERLIGHT(name) \\
light name(float intensity = 1, cuton = 0.01, cutoff = 1e6, nearedge = 0, faredge = 0, falloff = 0, falloffdist = 1, \\
    width = 1, height = 1, wedge = 0.1, hedge = 0.1, roundness = 1, beamdistribution = 0; \\
    color lightcolor = 1, shadowcolor = 0; string shadowname = "", slidename = ""; \\
    output float __nondiffuse = 0, __nonspecular = 0) { \\
  point p = transform("shader", Ps); \\
  float x = abs(p[0] / p[2]), y = abs(p[1] / p[2]), power = 2 / max(roundness, 0.05); \\
  float inner = pow(pow(x / width, power) + pow(y / height, power), 1 / power); \\
  float outer = pow(pow(x / (width + wedge), power) + pow(y / (height + hedge), power), 1 / power); \\
  float share = inner <= 1 ? 1 : outer >= 1 ? 0 : 1 - smoothstep(1 / inner, 1 / outer, 1); \\
  share *= smoothstep(cuton - nearedge, cuton, p[2]) * (1 - smoothstep(cutoff, cutoff + faredge, p[2])); \\
  share *= pow(normalize(p)[2], beamdistribution) * min(1, pow(falloffdist / length(p), falloff)); \\
  illuminate(point "shader" 0) { \\
    Cl = mix(lightcolor, shadowcolor, shadow(shadowname, Ps)) * intensity * (p[2] > 0 ? share : 0); \\
    if (slidename != "") Cl *= color texture(slidename, 0.5 + p[0] / p[2] / width / 2, 0.5 - p[1] / p[2] / height / 2); \\
  } \\
}
UBERLIGHT(uberlight)
UBERLIGHT(l_uber)
`;
