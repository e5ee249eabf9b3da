declare module 'libtess' {
  class GluTesselator {
    gluTessCallback(which: number, callback: (...values: never[]) => unknown): void;
    gluTessProperty(which: number, value: number): void;
    gluTessNormal(x: number, y: number, z: number): void;
    gluTessBeginPolygon(data: unknown): void;
    gluTessBeginContour(): void;
    gluTessVertex(coordinates: readonly number[], data: unknown): void;
    gluTessEndContour(): void;
    gluTessEndPolygon(): void;
  }
  const libtess: {
    readonly GluTesselator: typeof GluTesselator;
    readonly gluEnum: Readonly<Record<string, number>>;
    readonly windingRule: Readonly<Record<string, number>>;
  };
  export default libtess;
}
