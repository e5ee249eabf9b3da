// A picture for each kind of thing: its own, or its family's.
import * as icon from 'lucide-preact';
import type { JSX } from 'preact';
import { table } from '../state/script.ts';

const ICONS: Readonly<Record<string, icon.LucideIcon>> = {
  sphere: icon.Circle,
  box: icon.Box,
  cylinder: icon.Cylinder,
  cone: icon.Cone,
  torus: icon.Torus,
  plane: icon.Square,
  floor: icon.Grid3x3,
  group: icon.Boxes,
  camera: icon.Video,
  sun: icon.Sun,
  formula: icon.Sigma,
  tex: icon.Sigma,
  arrow: icon.MoveUpRight,
  gravity: icon.ArrowDownToLine,
  watch: icon.Activity,
  person: icon.PersonStanding,
  limb: icon.CornerDownRight,
  morph: icon.Blend,
  run: icon.Clapperboard,
  films: icon.Clapperboard,
  values: icon.SlidersHorizontal,
  particles: icon.Sparkles,
  solids: icon.Box,
  models: icon.Package,
  lines: icon.Spline,
  text: icon.Type,
  'cameras and lights': icon.Lightbulb,
  sound: icon.Volume2,
  plots: icon.ChartLine,
  bodies: icon.Atom,
  forces: icon.Magnet,
  'joints and constraints': icon.Link,
  valuators: icon.Route,
  people: icon.PersonStanding,
  input: icon.MousePointerClick,
};

/** `kind` is a type, a family of types or a kind of node. */
export function iconOf(kind: string): icon.LucideIcon {
  const own = (name = ''): icon.LucideIcon | undefined =>
    Object.hasOwn(ICONS, name.toLowerCase()) ? ICONS[name.toLowerCase()] : undefined;
  return own(kind) ?? own(table.peek().get(kind)?.family) ?? icon.Shapes;
}

export function KindIcon({ kind }: { kind: string }): JSX.Element {
  const Icon = iconOf(kind);
  return <Icon aria-hidden class="kind" />;
}
