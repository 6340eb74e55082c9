// The editor: one CodeMirror view, and a state with its own undo history for each file.
// The app owns the files. It hears of each edit, and calls `setFiles` when they change in any other way.

import { nextDiagnostic } from "@codemirror/lint";
import { Annotation, Compartment, EditorState, type Extension, type Text, type TransactionSpec } from "@codemirror/state";
import {
  activateHover,
  EditorView,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import type { File, Range } from "preplan";

import type { Engine } from "../engine/engine";
import { decorations, showFindings, showValues, type Step } from "./decorations";
import { hover } from "./hover";
import { lineBreakOf, lineBreaks, offsetOf, spanOf } from "./positions";
import { type Problem, type ProblemActions, underline } from "./problems";

export type EditorEvent =
  | { edited: File }
  | { goTo: Range }
  | { explain: number }
  | { fix: [problem: number, fix: number] }
  | "format";

/** What the report says about the open file. */
export interface Marks {
  problems: Problem[];
  skipped: Range[];
  chain: Step[];
}

const fromApp = Annotation.define<true>();
const onDemand = new Compartment();

export class Editor {
  #view: EditorView;
  /** By file. The view has a newer one for the open file. */
  #states = new Map<string, EditorState>();
  #file = "";
  #extras: typeof import("./extras") | undefined;
  #problems: Problem[] = [];
  #undrawn: { doc: Text; marks: TransactionSpec[] }[] = [];
  #actions: ProblemActions = {
    explain: (problem) => this.tell({ explain: problem }),
    fix: (problem, fix) => this.tell({ fix: [problem, fix] }),
  };

  constructor(
    parent: HTMLElement,
    private readonly engine: Engine,
    private readonly readOnly: boolean,
    private readonly tell: (event: EditorEvent) => void,
  ) {
    this.#view = new EditorView({ parent });
  }

  /** Makes each text as given, in one step of its history, or with a new history if the files are `unrelated`. */
  setFiles(files: File[], open: string, unrelated: boolean): void {
    const before = unrelated ? new Map<string, EditorState>() : this.#states.set(this.#file, this.#view.state);
    this.#states = new Map();
    for (const { name, text } of files) {
      const state = before.get(name);
      if (state?.lineBreak !== lineBreakOf(text)) {
        this.#states.set(name, this.#newState(name, text));
      } else if (state.sliceDoc() === text) {
        this.#states.set(name, state);
      } else {
        const annotations = [fromApp.of(true), ...(this.#extras ? [this.#extras.oneStep] : [])];
        const change = state.update({ changes: difference(state.doc, state.toText(text)), annotations });
        if (state === this.#view.state) this.#view.dispatch(change);
        this.#states.set(name, change.state);
      }
    }
    this.#file = open;
    const state = this.#states.get(open);
    if (state && state !== this.#view.state) this.#view.setState(state);
  }

  /** Draws the report of the text as it now stands, and its values when they come. */
  async setMarks({ problems, skipped, chain }: Marks, withValues: boolean): Promise<void> {
    const { state } = this.#view;
    this.#problems = problems;
    this.#draw(state, underline(state, problems, this.#actions), { effects: showFindings(state, skipped, chain) });
    void this.#loadExtras();
    const none = { hints: [], tints: [] };
    const annotations = withValues ? await this.engine.askQuietly("annotations", this.#file) : none;
    if (annotations) this.#draw(state, { effects: showValues(state, annotations) });
  }

  reveal(range: Range, focus: boolean): void {
    const { from, to } = spanOf(this.#view.state, range);
    const head = Math.min(to, this.#view.state.doc.lineAt(from).to);
    this.#view.dispatch({ selection: { anchor: focus ? head : from, head: from } });
    // CodeMirror's own scrolling would also move the page around an embed.
    const { scrollDOM } = this.#view;
    const { top, bottom } = this.#view.lineBlockAt(from);
    if (top < scrollDOM.scrollTop || bottom > scrollDOM.scrollTop + scrollDOM.clientHeight - 32) {
      scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
    }
    if (focus) this.#view.focus();
  }

  /** Each update of the view lays out the page, so all marks that come before a frame make one. */
  #draw({ doc }: EditorState, ...marks: TransactionSpec[]): void {
    if (this.#undrawn.push({ doc, marks }) > 1) return;
    requestAnimationFrame(() => {
      const current = this.#undrawn.splice(0).filter((undrawn) => undrawn.doc === this.#view.state.doc);
      if (current.length > 0) this.#view.dispatch(...current.flatMap((undrawn) => undrawn.marks));
    });
  }

  #newState(name: string, text: string): EditorState {
    return EditorState.create({
      doc: text,
      extensions: [
        lineBreaks(lineBreakOf(text)),
        EditorState.readOnly.of(this.readOnly),
        EditorView.contentAttributes.of({
          "aria-label": `Code of ${name}`,
          "aria-describedby": "editor-keys",
          tabindex: "0",
        }),
        EditorView.lineWrapping,
        placeholder("Paste Terraform here: a module, a fragment, or a whole bug report."),
        [lineNumbers(), highlightActiveLineGutter(), highlightSpecialChars()],
        [decorations, hover(this.engine, name), this.#keys(), this.#events(name)],
        onDemand.of(this.#extras?.extensions(this.engine, name) ?? []),
      ],
    });
  }

  #keys(): Extension {
    const always = (act: (place: number) => unknown) => (view: EditorView) => {
      act(view.state.selection.main.head);
      return true;
    };
    return keymap.of([
      { key: "F12", run: always((place) => this.#goToDefinition(place)) },
      { key: "F8", run: nextDiagnostic },
      { key: "Mod-.", run: always((place) => this.#quickFix(place)) },
      { key: "Mod-i", run: always((place) => activateHover(this.#view, place, 1)) },
      { key: "Shift-Alt-f", run: always(() => this.tell("format")) },
    ]);
  }

  #events(name: string): Extension {
    return [
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((transaction) => transaction.annotation(fromApp))) {
          this.engine.expectInput();
          this.tell({ edited: { name, text: state.sliceDoc() } });
        }
      }),
      // Tab indents only after a click or an edit, so that a keyboard can pass through.
      EditorView.domEventObservers({
        focus: (_, view) => {
          if (!view.dom.matches(":active")) view.setTabFocusMode(true);
          void this.#loadExtras();
        },
        click: (_, view) => view.setTabFocusMode(false),
        input: (_, view) => view.setTabFocusMode(false),
      }),
      EditorView.domEventHandlers({
        mousedown: (event, view) => {
          const place = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
          if (place !== null) void this.#goToDefinition(place);
          return place !== null;
        },
        // A dropped file is opened by the app, not pasted here.
        drop: (event) => Boolean(event.dataTransfer?.files.length),
      }),
    ];
  }

  async #loadExtras(): Promise<void> {
    const extras = await import("./extras");
    if (this.#extras) return;
    this.#extras = extras;
    const added = (name: string) => ({ effects: onDemand.reconfigure(extras.extensions(this.engine, name)) });
    this.#states.forEach((state, name) => this.#states.set(name, state.update(added(name)).state));
    this.#view.dispatch(added(this.#file));
  }

  async #goToDefinition(place: number): Promise<void> {
    const range = await this.engine.askQuietly("definition", this.#file, offsetOf(this.#view.state, place));
    if (range) this.tell({ goTo: range });
  }

  /** Applies the best fix of a problem on the cursor's line, or explains one that has none. */
  #quickFix(place: number): void {
    const { state } = this.#view;
    const line = state.doc.lineAt(place);
    const problem = this.#problems.find(({ range }) => {
      const { from, to } = spanOf(state, range);
      return from <= line.to && to >= line.from;
    });
    if (problem?.fixes.length) this.#actions.fix(problem.index, 0);
    else if (problem) this.#actions.explain(problem.index);
  }
}

/** The one change that leaves the common start and end alone, and with them the cursor and the scroll position. */
function difference(before: Text, after: Text): { from: number; to: number; insert: Text } {
  const [old, next] = [before.toString(), after.toString()];
  const shorter = Math.min(old.length, next.length);
  let start = 0;
  while (start < shorter && old[start] === next[start]) start++;
  let end = 0;
  while (start + end < shorter && old.at(-1 - end) === next.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: after.slice(start, next.length - end) };
}
