// In the top bar: who is here, and how to bring others.

import { Copy, Eye, LocateFixed, UserPlus } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Button } from '../parts/button.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { TextInput } from '../parts/inputs.tsx';
import { Row } from '../parts/row.tsx';
import { CODE_WARNING, type Role } from '../shared/protocol.ts';
import { documents } from '../state/documents.ts';
import { playback } from '../state/film.ts';
import { openDialog } from '../state/layout.ts';
import type { Person } from './messages.ts';
import { colourOf, isAstray, links, nameOf, ownName, people, room } from './state.ts';

const MOST_FACES = 5;
const DOES: Readonly<Record<Role, string>> = { owner: 'shares the film', editor: 'can edit', viewer: 'can view' };
const FILM = /^[^/]+\.(story|[cm]?[jt]s)$/i;

function Face({ person }: { person: Person }): JSX.Element {
  const name = nameOf(person);
  return (
    <span class="face" title={name} style={{ background: colourOf(person) }}>
      {/^Guest (\d+)$/.exec(name)?.[1] ?? [...name][0].toUpperCase()}
    </span>
  );
}

function Link({ name, url }: { name: string; url: string }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [isCopied, setCopied] = useState(false);
  const copy = (): void => {
    field.current?.select();
    // A page that another machine serves over plain HTTP has no navigator.clipboard.
    setCopied(document.execCommand('copy'));
  };
  return (
    <Row name={name}>
      <input ref={field} type="text" readOnly aria-label={`Link for ${name}`} value={url} />
      <Button look="raised" icon={Copy} onClick={copy}>
        {isCopied ? 'Copied' : 'Copy'}
      </Button>
    </Row>
  );
}

function OtherFilms(): JSX.Element | null {
  const { film, script } = documents.project.value ?? {};
  const films = documents.files.value.filter((path) => FILM.test(path) && path !== film && path !== script);
  if (films.length === 0 || !playback.session.info?.controls.some(({ kind }) => kind === 'shared')) return null;
  const token = new URLSearchParams(location.search).get('token') ?? '';
  return (
    <p class="note films">
      Other films here can share this one’s variables:
      {films.map((path) => (
        <a key={path} href={`/?${new URLSearchParams({ token, film: path })}`} target="_blank" rel="noreferrer">
          {path}
        </a>
      ))}
    </p>
  );
}

function ShareDialog(): JSX.Element {
  const { editor, viewer } = links.value ?? {};
  const rename = (name: string): void => {
    ownName.value = name;
  };
  return (
    <Dialog title="Share">
      <Row name="your name">
        <TextInput label="Your name" value={ownName.value} onEnter={rename} />
      </Row>
      {viewer && <Link name="viewers" url={viewer} />}
      {editor && <Link name="editors" url={editor} />}
      {editor && <p class="note warning">{CODE_WARNING}</p>}
      <ul class="people" aria-label="People here">
        {people.value.map((person) => (
          <li key={person.source}>
            <Face person={person} />
            {nameOf(person)}
            {person.source === playback.source && ' (you)'}
            <small>{DOES[person.role]}</small>
          </li>
        ))}
      </ul>
      <OtherFilms />
    </Dialog>
  );
}

export function Company(): JSX.Element | null {
  if (!room.value) return null;
  const more = people.value.length - MOST_FACES;
  return (
    <div class="company">
      {isAstray.value && (
        <Button look="raised" icon={LocateFixed} onClick={() => room.value?.ensemble.follow()}>
          Rejoin the others
        </Button>
      )}
      {documents.isReadOnly.value && (
        <span class="viewing">
          <Eye aria-hidden /> Viewing
        </span>
      )}
      <span class="faces">
        {people.value.slice(0, MOST_FACES).map((person) => (
          <Face key={person.source} person={person} />
        ))}
        {more > 0 && <span class="face more">+{more}</span>}
      </span>
      <Button icon={UserPlus} label="Share" onClick={() => openDialog(<ShareDialog />)} />
      <span class="divider" />
    </div>
  );
}
