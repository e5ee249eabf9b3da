// Shaders that say what a Frame's own lights, materials and hazes say, for where those meet a user's shader.

const TEXTURED = `
  color base = Cs;
#ifdef TEXTURED
  base *= color texture("map");
  Oi = Os * float texture("map"[3]);
#endif`;

export const INTERNAL_SHADERS = {
  admission: `surface admission(matrix points = 1, normals = 1) {
  I = vtransform(points, I);
  P = vtransform(points, P) + point(points[12], points[13], points[14]);
  N = vtransform(normals, N);
  Ng = vtransform(normals, Ng);
}`,

  ambient: 'light ambient(color radiance = 0) { Cl = radiance; }',
  panorama: `light panorama(color radiance = 0, terms[9] = 0) {
  vector n = normalize(vtransform("shader", vector faceforward(Ns, I)));
  float x = n[0], y = n[1], z = n[2];
  Cl = terms[0] + terms[1] * x + terms[2] * y + terms[3] * z + terms[4] * (x * y) + terms[5] * (y * z) + terms[6] * (x * z);
  Cl = radiance * max(0, Cl + terms[7] * (x * x - z * z) + terms[8] * (3 * y * y - 1));
}`,
  sun: 'light sun(color radiance = 0; vector direction = 0) { solar(-direction, 0) Cl = radiance; }',
  lamp: 'light lamp(color radiance = 0; point position = 0) { illuminate(position) Cl = radiance * (1 / (L.L)); }',
  spot: `light spot(color radiance = 0; point position = 0; vector direction = 0; float edge = 0, full = 0, beam = 0) {
  illuminate(position) {
    float cosine = normalize(L).normalize(direction);
    Cl = radiance * (smoothstep(edge, full, cosine) * pow(max(cosine, 0), beam) / (L.L));
  }
}`,

  unlit: `surface unlit(color emissive = 0) {${TEXTURED}
  Ci = Oi * (base + emissive);
}`,
  reflectance: `surface reflectance(float Ka = 0, Kd = 0, facing = 0, exponent = 1, tinted = 0; color Ks = 0, emissive = 0) {${TEXTURED}
  normal n = faceforward(normalize(N), I);
  vector eye = -normalize(I);
  Ci = base * (Ka * ambient() + Kd * diffuse(n) + facing * (0.2 + 0.8 * (n.eye) * (n.eye))) + emissive;
  Ci = Oi * (Ci + Ks * mix(color 1, base, tinted) * specular(n, eye, 8 / exponent));
}`,
  physical: `surface physical(float roughness = 0.5, metalness = 0; color emissive = 0) {${TEXTURED}
  normal n = faceforward(normalize(N), I);
  vector eye = -normalize(I);
  float width = pow(max(roughness, 0.045), 4), toEye = max(n.eye, 1e-4);
  color headOn = mix(color 0.04, base, metalness), matt = base * (1 - metalness) * 0.96;
  Ci = (matt + headOn) * ambient() + emissive;
  illuminance(P, n, PI / 2) {
    vector way = normalize(L), halfway = normalize(way + eye);
    float toLight = n.way, spread = 1 - (n.halfway) * (n.halfway) * (1 - width), grazing = pow(1 - eye.halfway, 5);
    float masking = toLight * sqrt(mix(toEye * toEye, 1, width)) + toEye * sqrt(mix(toLight * toLight, 1, width));
    color coat = mix(headOn, color 1, grazing) * width / (2 * spread * spread * masking);
    Ci += Cl * toLight * (matt * (1 - grazing) * (1 - __nondiffuse()) + coat * (1 - __nonspecular()));
  }
  Ci *= Oi;
}`,

  fog: 'volume fog(color haze = 0; float reach = 1) { Ci = mix(haze * Oi, Ci, exp(-length(I) / reach)); }',
  depthcue: `volume depthcue(color haze = 0; float near = 0, far = 1) {
  Ci = mix(Ci, haze * Oi, clamp((zcomp(P) - near) / max(far - near, 1e-30), 0, 1));
}`,
} as const;
