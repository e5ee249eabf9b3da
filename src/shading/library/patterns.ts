// Surfaces with patterns. Each fades its detail out where a pixel is too wide for it, so that nothing sparkles.

export const PATTERNS = `
float widthOf(float x) { return max(abs(Du(x) * du) + abs(Dv(x) * dv), 1e-6); }
float sizeOf(point p) { return max(sqrt(area(p)), 1e-7); }

/* From -1 to 1. */
float wave(point p; float width) { return (2 * noise(p) - 1) * (1 - smoothstep(0.3, 0.9, width)); }

float fractal(point p; float width, octaves) {
  float sum = 0, scale = 1, i;
  for (i = 0; i < octaves; i += 1) {
    sum += wave(p * scale + 7.3 * i, width * scale) / scale;
    scale *= 2;
  }
  return sum;
}

/* The share of a width about x that lies in the first part of each unit. */
float stripes(float x, part, width) {
  float from = x - width / 2, to = x + width / 2;
  return ((floor(to) - floor(from)) * part + min(mod(to, 1), part) - min(mod(from, 1), part)) / width;
}

surface checker(float Ka = 1, Kd = 0.8, Ks = 0.2, roughness = 0.1, frequency = 10; color blackcolor = 0.02) {
  float x = s * frequency / 2, y = t * frequency / 2;
  float across = stripes(x, 0.5, widthOf(x)), down = stripes(y, 0.5, widthOf(y));
  Oi = Os;
  Ci = Os * coated(mix(Cs, blackcolor, across + down - 2 * across * down), Ka, Kd, Ks, roughness, 1);
}

/* How dark the wood is, in a trunk along z that has a ring to each unit. */
float grainOf(point p; float grain) {
  float width = sizeOf(p);
  point bent = p + 1.4 * (vector noise(p * (0.17, 0.17, 0.05)) - 0.5);
  float age = length(bent * (1, 1, 0));
  age += 0.6 * noise(age * 0.7);
  float ring = mod(age, 1), late = smoothstep(0.25, 0.85, ring) * (1 - smoothstep(0.85, 1, ring));
  return clamp(mix(late, 0.38, smoothstep(0.15, 0.6, width)) * 0.8 + grain * 0.3 * wave(p * (7, 7, 0.4), width * 5) + 0.1, 0, 1);
}

surface wood(float ringscale = 10, grain = 1; color lightwood = (0.55, 0.3, 0.12), darkwood = (0.2, 0.075, 0.025);
    float Ka = 1, Kd = 0.8, Ks = 0.25, roughness = 0.15) {
  float dark = grainOf(transform("shader", P) * ringscale, grain);
  Oi = Os;
  Ci = Os * coated(mix(lightwood, darkwood, dark), Ka, Kd, Ks * (1 - dark / 2), roughness, 1);
}

surface superplank(float Ka = 1, Kd = 0.75, Ks = 0.25, roughness = 0.05, Kr = 0.3, txtscale = 1, plankwidth = 0.05,
    planklength = 0.75, groovewidth = 0.001, plankvary = 0.8, grainy = 1, ringscale = 15;
    color specularcolor = 1, lightwood = (0.57, 0.32, 0.14), darkwood = (0.3, 0.14, 0.055), groovecolor = (0.05, 0.03, 0.015)) {
  float across = txtscale * s / plankwidth, row = floor(across);
  float along = txtscale * t / planklength, start = cellnoise(row);
  float own = cellnoise(row, along + start);
  float wide = stripes(across, 1 - groovewidth / plankwidth, widthOf(across));
  float board = wide * stripes(along + start, 1 - groovewidth / planklength, widthOf(along));
  /* The pixel's width comes from a point that does not jump between planks. */
  point p = point(across * plankwidth, 0, along * planklength) * ringscale * 6;
  point inTrunk = p - point((row + own) * plankwidth * ringscale * 6, 2 + 5 * own, 90 * own);
  color paint = mix(lightwood, darkwood, mix(grainOf(inTrunk, grainy), 0.4, smoothstep(0.3, 0.8, sizeOf(p))));
  paint = mix(groovecolor, paint * (1 - plankvary * 0.5 * own), board);
  Oi = Os;
  Ci = coated(paint, Ka, Kd, Ks * board, roughness, specularcolor);
  if (Kr > 0) Ci += Kr * board * glint(FACING, 1.5);
  Ci *= Os;
}

surface blue_marble(float Ka = 1, Kd = 0.7, Ks = 0.4, roughness = 0.06, txtscale = 1; color specularcolor = 1) {
  point p = transform("shader", P) * txtscale * 1.5;
  float width = sizeOf(p), swirl = fractal(p, width, 6);
  float vein = abs(sin(2 * (p.(0.6, 0.7, 0.4)) + 4.5 * swirl));
  color paint = spline(sqrt(vein), color(0.01, 0.02, 0.1), color(0.01, 0.02, 0.1), color(0.05, 0.1, 0.35),
    color(0.16, 0.26, 0.6), color(0.42, 0.52, 0.78), color(0.75, 0.8, 0.9), color(0.75, 0.8, 0.9));
  Oi = Os;
  Ci = Os * coated(paint, Ka, Kd, Ks, roughness, specularcolor);
}

color flecked(color paint; point p) {
  float width = sizeOf(p), fleck = fractal(p * 6, width * 6, 3);
  color cloudy = paint * (0.8 + 0.35 * fractal(p, width, 3));
  return mix(mix(cloudy, paint * 0.15, smoothstep(0.15, 0.45, fleck)), color 0.85, 0.6 * smoothstep(0.3, 0.55, -fleck));
}

surface stone(float Ka = 1, Kd = 0.8, Ks = 0.2, roughness = 0.2, scale = 0.2; color specularcolor = 1) {
  Oi = Os;
  Ci = Os * coated(flecked(Cs, transform("shader", P) / scale), Ka, Kd, Ks, roughness, specularcolor);
}

surface granite(float Ka = 1, Kd = 0.8) {
  Oi = Os;
  Ci = Os * coated(flecked(Cs, transform("shader", P) * 5), Ka, Kd, 0, 1, 0);
}

surface carpet(float Ka = 1, Kd = 0.8, scuff = 1, nap = 1) {
  point p = transform("shader", P);
  float width = sizeOf(p);
  Oi = Os;
  Ci = Os * coated(Cs * (0.85 + 0.2 * scuff * fractal(p * 3, width * 3, 3) + 0.5 * nap * wave(p * 70, width * 70)), Ka, Kd, 0, 1, 0);
}

surface spatter(float Ka = 1, Kd = 0.6, Ks = 0.6, roughness = 0.1, specksize = 0.02, sizes = 4;
    color specularcolor = 1, basecolor = (0.05, 0.08, 0.4), spattercolor = 1) {
  point p = transform("shader", P) / specksize;
  float width = sizeOf(p), covered = 0, i;
  for (i = 0; i < sizes; i += 1) {
    float size = 1 + i, soft = 0.02 + 0.4 * width / size;
    covered = max(covered, smoothstep(0.55 - soft, 0.55 + soft, wave(p / size + 11.7 * i, width / size)));
  }
  Oi = Os;
  Ci = Os * coated(mix(basecolor, spattercolor, covered), Ka, Kd, Ks, roughness, specularcolor);
}

surface LGHextile(float Ka = 0.5, Kd = 0.5, Ks = 0.2, roughness = 0.1, tileradius = 0.2, mortarwidth = 0.02, tilevary = 0.15,
    scuffing = 0.5, stains = 0.4, stainfrequency = 2, scufffrequency = 4;
    color specularcolor = 1, tilecolor = (0.55, 0, 0), mortarcolor = 0.5, scuffcolor = 0.05) {
  /* The middles of hexagons lie on two grids of rectangles, and a point is in the tile of the nearer. */
  point p = point(s, t, 0) / tileradius, cell = (3, sqrt(3), 1);
  point first = round(p / cell) * cell, second = (floor(p / cell) + (0.5, 0.5, 0)) * cell;
  point middle = distance(p, first) < distance(p, second) ? first : second;
  vector off = abs(p - middle);
  float toEdge = sqrt(3) / 2 - max(off[1], off.(sqrt(3) / 2, 0.5, 0));
  float width = widthOf(p[0]) + widthOf(p[1]), joint = mortarwidth / tileradius / 2;
  float mortar = clamp((min(joint, toEdge + width / 2) - max(-joint, toEdge - width / 2)) / width, 0, 1);
  mortar = mix(mortar, min(1, 2.3 * joint), smoothstep(0.5, 1.5, width));
  point flat = point(s, t, 0);
  color tile = tilecolor * (1 + tilevary * (2 * cellnoise(middle * 2 + 0.25) - 1));
  tile = mix(tile, scuffcolor, scuffing * smoothstep(0.3, 0.8, fractal(flat * scufffrequency + 5, sizeOf(flat) * scufffrequency, 5)));
  color paint = mix(tile, mortarcolor, mortar) * (1 - stains * smoothstep(0, 0.7, wave(flat * stainfrequency, 0)));
  Oi = Os;
  Ci = Os * coated(paint, Ka, Kd, Ks * (1 - mortar), roughness, specularcolor);
}
`;
