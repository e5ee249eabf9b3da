// The shaders that the specification requires, by its formulas.

export const STANDARD = `
#define FACING faceforward(normalize(N), I)

surface constant() { Oi = Os; Ci = Os * Cs; }

surface matte(float Ka = 1, Kd = 1) {
  Oi = Os;
  Ci = Os * Cs * (Ka * ambient() + Kd * diffuse(FACING));
}

surface metal(float Ka = 1, Ks = 1, roughness = 0.1) {
  Oi = Os;
  Ci = Os * Cs * (Ka * ambient() + Ks * specular(FACING, -normalize(I), roughness));
}

surface shinymetal(float Ka = 1, Ks = 1, Kr = 1, roughness = 0.1; string texturename = "") {
  normal n = FACING;
  color mirrored = 0;
  if (texturename != "") mirrored = environment(texturename, vtransform("world", reflect(I, n)));
  Oi = Os;
  Ci = Os * Cs * (Ka * ambient() + Ks * specular(n, -normalize(I), roughness) + Kr * mirrored);
}

color coated(color paint; float Ka, Kd, Ks, roughness; color gloss) {
  normal n = FACING;
  return paint * (Ka * ambient() + Kd * diffuse(n)) + gloss * Ks * specular(n, -normalize(I), roughness);
}

surface plastic(float Ka = 1, Kd = 0.5, Ks = 0.5, roughness = 0.1; color specularcolor = 1) {
  Oi = Os;
  Ci = Os * coated(Cs, Ka, Kd, Ks, roughness, specularcolor);
}

surface paintedplastic(float Ka = 1, Kd = 0.5, Ks = 0.5, roughness = 0.1; color specularcolor = 1; string texturename = "") {
  color paint = Cs;
  if (texturename != "") paint *= color texture(texturename);
  Oi = Os;
  Ci = Os * coated(paint, Ka, Kd, Ks, roughness, specularcolor);
}

surface defaultsurface(float Ka = 0.2, Kd = 0.8) {
  float facing = normalize(N).normalize(I);
  Oi = Os;
  Ci = Os * Cs * (Ka + Kd * facing * facing);
}

/* Moves P by a distance in the shader's own space, along the normal. */
void lift(float height) {
  normal n = normalize(N);
  P += n * (height / length(vtransform("shader", n)));
  N = calculatenormal(P);
}

displacement bumpy(float Km = 1, amplitude = 1; string texturename = "") {
  if (texturename != "") lift(Km * amplitude * float texture(texturename));
}

light ambientlight(float intensity = 1; color lightcolor = 1) { Cl = intensity * lightcolor; }

light distantlight(float intensity = 1; color lightcolor = 1; point from = point "shader" 0, to = point "shader" (0, 0, 1)) {
  solar(to - from, 0) Cl = intensity * lightcolor;
}

light pointlight(float intensity = 1; color lightcolor = 1; point from = point "shader" 0) {
  illuminate(from) Cl = intensity * lightcolor / (L.L);
}

light spotlight(float intensity = 1; color lightcolor = 1; point from = point "shader" 0, to = point "shader" (0, 0, 1);
    float coneangle = radians(30), conedeltaangle = radians(5), beamdistribution = 2) {
  vector axis = normalize(to - from);
  illuminate(from, axis, coneangle) {
    float cosine = normalize(L).axis;
    float inside = smoothstep(cos(coneangle), cos(coneangle - conedeltaangle), cosine);
    Cl = intensity * lightcolor * inside * pow(cosine, beamdistribution) / (L.L);
  }
}

volume fog(float distance = 1; color background = 0) {
  float clear = exp(-length(I) / distance);
  Ci = mix(background, Ci, clear);
  Oi = mix(color 1, Oi, clear);
}

volume depthcue(float mindistance = 0, maxdistance = 1; color background = 0) {
  float far = clamp((depth(P) - mindistance) / (maxdistance - mindistance), 0, 1);
  Ci = mix(Ci, background, far);
  Oi = mix(Oi, color 1, far);
}

imager background(color background = 1) {
  Ci += (1 - alpha) * background;
  Oi = 1;
  alpha = 1;
}

imager clamptoalpha() { Ci = clamp(Ci, 0, alpha); }

imager vignette(float strength = 0.5) {
  Ci *= 1 - strength * smoothstep(0.25, 0.75, distance(point(s, t, 0), point(0.5, 0.5, 0)));
}
`;
