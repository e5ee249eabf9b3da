// Apart from the sources, so that a RIB file can be read without loading those.

/** The shaders that come with Kinora. */
export const LIBRARY_NAMES = {
  surface:
    'constant matte metal shinymetal plastic paintedplastic defaultsurface glass shiny rsmetal s_pplastic checker wood superplank blue_marble stone granite carpet spatter LGHextile microscope water',
  displacement: 'bumpy emboss dented threads micro_bumps waterbump',
  light: 'ambientlight distantlight pointlight spotlight uberlight l_uber',
  volume: 'fog depthcue',
  imager: 'background clamptoalpha vignette',
} as const;

export const libraryNames = (kind?: keyof typeof LIBRARY_NAMES): string[] =>
  (kind ? LIBRARY_NAMES[kind] : Object.values(LIBRARY_NAMES).join(' ')).split(' ');
