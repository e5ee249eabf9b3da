import { film } from 'kinora';
import { expect } from 'vitest';
import { openTake } from '../../src/scene/open-take.ts';

export const open = (build, filmOptions = {}, takeOptions = {}) => openTake(film(filmOptions, build), takeOptions);

export const itemsAt = (take, t) => take.at(t).views[0].items;

/** The items of one node, at a time. */
export const drawn = async (node, t = 0, filmOptions = {}) =>
  itemsAt(await open((stage) => stage.add(node), filmOptions), t);

/** What `kinora sample` says of one node. */
export const sampled = async (node, t = 0, filmOptions = {}) =>
  (await open((stage) => stage.add(node.named('it')), filmOptions)).sample(t).objects.it;

/** Matches nested arrays of numbers to some decimal places. */
export const near = (value, digits = 9) =>
  Array.isArray(value) ? value.map((part) => near(part, digits)) : expect.closeTo(value, digits);
