/** The 93 measurements of ANSUR II, under its column names. */
// biome-ignore format: one name to a line would hide the rest of the file
export const MEASURES = [
  'abdominalextensiondepthsitting', 'acromialheight', 'acromionradialelength', 'anklecircumference', 'axillaheight',
  'balloffootcircumference', 'balloffootlength', 'biacromialbreadth', 'bicepscircumferenceflexed',
  'bicristalbreadth', 'bideltoidbreadth', 'bimalleolarbreadth', 'bitragionchinarc', 'bitragionsubmandibulararc',
  'bizygomaticbreadth', 'buttockcircumference', 'buttockdepth', 'buttockheight', 'buttockkneelength',
  'buttockpopliteallength', 'calfcircumference', 'cervicaleheight', 'chestbreadth', 'chestcircumference',
  'chestdepth', 'chestheight', 'crotchheight', 'crotchlengthomphalion', 'crotchlengthposterioromphalion',
  'earbreadth', 'earlength', 'earprotrusion', 'elbowrestheight', 'eyeheightsitting', 'footbreadthhorizontal',
  'footlength', 'forearmcenterofgriplength', 'forearmcircumferenceflexed', 'forearmforearmbreadth',
  'forearmhandlength', 'functionalleglength', 'handbreadth', 'handcircumference', 'handlength', 'headbreadth',
  'headcircumference', 'headlength', 'heelanklecircumference', 'heelbreadth', 'hipbreadth', 'hipbreadthsitting',
  'iliocristaleheight', 'interpupillarybreadth', 'interscyei', 'interscyeii', 'kneeheightmidpatella',
  'kneeheightsitting', 'lateralfemoralepicondyleheight', 'lateralmalleolusheight', 'lowerthighcircumference',
  'mentonsellionlength', 'neckcircumference', 'neckcircumferencebase', 'overheadfingertipreachsitting', 'palmlength',
  'poplitealheight', 'radialestylionlength', 'shouldercircumference', 'shoulderelbowlength', 'shoulderlength',
  'sittingheight', 'sleevelengthspinewrist', 'sleeveoutseam', 'span', 'stature', 'suprasternaleheight',
  'tenthribheight', 'thighcircumference', 'thighclearance', 'thumbtipreach', 'tibialheight', 'tragiontopofhead',
  'trochanterionheight', 'verticaltrunkcircumferenceusa', 'waistbacklength', 'waistbreadth', 'waistcircumference',
  'waistdepth', 'waistfrontlengthsitting', 'waistheightomphalion', 'weightkg', 'wristcircumference', 'wristheight',
] as const;

/** A body measurement, by its column in ANSUR II. */
export type Measure = (typeof MEASURES)[number];

/** A whole person. All are in metres, but `weightkg`, which is in kilograms. */
export type Measures = Readonly<Record<Measure, number>>;

/** As surveys record it. */
export type Sex = 'female' | 'male';
export const SEXES: readonly Sex[] = ['female', 'male'];

/** Where each measure stands in `MEASURES`. */
export const INDEX = Object.fromEntries(MEASURES.map((name, i) => [name, i])) as Readonly<Record<Measure, number>>;

/** A person's measures, from their values in the order of `MEASURES`. */
export function measuresFrom(values: ArrayLike<number>): Measures {
  const measures = { ...INDEX };
  for (let i = 0; i < MEASURES.length; i++) measures[MEASURES[i]] = values[i];
  return measures;
}

/** What one unit of ANSUR's own files is, in metres or kilograms. */
export function ansurUnit(measure: Measure): number {
  if (measure === 'weightkg') return 0.1;
  return measure === 'interpupillarybreadth' ? 1e-4 : 1e-3;
}
