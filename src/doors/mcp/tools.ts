// The MCP tools. A command with `mcp.description` is one with no entry here; this holds those that differ from their command.
import * as z from 'zod/mini';
import { EXIT, TsuzukiError } from '../../core/errors.ts';
import { MEMORY_REF } from '../../features/memory/search.ts';
import type { Command } from '../../session/command/command.ts';
import { COMMANDS, loadCommands } from '../commands.ts';

export type Args = Record<string, unknown>;

interface Traits {
  description: string;
  /** The commands whose MCP fields the tool takes. With several, every field is optional. */
  commands: string[];
  /** Fields of the tool's own, or narrower forms of its commands'. */
  fields?: z.core.$ZodShape;
  /** The command that a call is for, and its input. */
  route(args: Args): [string, Args];
  /** The fields that name a session, beside `session`. A server takes no path for one. */
  ids?: string[];
  /** For work that "every project" makes no sense of. */
  needsProject?(args: Args): boolean;
  writes?: boolean;
  /** What is left of the tool for a caller who may not read transcripts. Without this, that caller does not get it. */
  memoryOnly?: { description?: string; narrow?(args: Args): Args };
}

export interface Tool extends Omit<Traits, 'commands' | 'fields' | 'route'> {
  name: string;
  schema: Record<string, z.core.$ZodType>;
  route(args: Args): [Command, Args];
}

const positive = z.optional(z.number().check(z.gte(1), z.lte(1e6), z.multipleOf(1)));

/** How the shared fields look in every tool. */
const SHARED: z.core.$ZodShape = {
  project: described(z.optional(z.string()), "The project's directory, as list or memory_read gives it"),
  all: described(z.optional(z.boolean()), 'Every project'),
  limit: z.optional(z.number().check(z.gte(1), z.lte(200), z.multipleOf(1))),
  page: positive,
};

const ADJUSTED: Record<string, Partial<Traits>> = {
  list: {
    fields: { projects: described(z.optional(z.boolean()), 'List projects instead') },
    commands: ['list', 'projects'],
    route: (args) => [args.projects ? 'projects' : 'list', args],
  },
  search: {
    fields: { role: z.optional(z.enum(['user', 'assistant', 'summary', 'tool', 'memory'])) },
    memoryOnly: {
      description: 'Search memory. Literal: every term must be in one message. Gives refs for show.',
      narrow: (args) => ({ ...args, role: 'memory' }),
    },
  },
  why: { needsProject: () => true },
  show: {
    fields: { turn: positive, lastTurn: described(positive, 'The end of a range') },
    route: ({ turn, lastTurn, ...args }) => ['show', { ...args, turn: turn && [turn, lastTurn ?? turn] }],
    ids: ['target'],
    memoryOnly: {
      narrow(args) {
        if (MEMORY_REF.test(String(args.target))) return args;
        throw new TsuzukiError(EXIT.wrongCall, {
          message: 'sessions are not open to this connection',
          hint: 'Only refs that begin with memory/ can be shown.',
        });
      },
    },
  },
};

const WRITES = ['append', 'write', 'delete', 'confirm', 'handoff'];

const GROUPED: Record<string, Traits> = {
  memory_read: {
    description:
      "Read a project's memory. With no name, lists the documents. Names: context, spec, decisions, notes, others, and handoff and journal.",
    commands: ['memory read', 'memory list'],
    route: (args) => [args.name === undefined ? 'memory list' : 'memory read', args],
    needsProject: ({ name }) => name !== undefined,
    memoryOnly: {},
  },
  memory_write: {
    description:
      "Change a project's memory. context: phase, open questions, what is next. spec: settled facts only. decisions: reasons and rejected options, proposed until the user agrees. notes: traps and tips. A near-duplicate is refused and the existing one named. Old versions are kept.",
    fields: {
      action: described(
        z.enum(WRITES),
        'write replaces; confirm marks a decision; handoff leaves a note for the next session',
      ),
    },
    commands: WRITES.map((action) => `memory ${action}`),
    // With no text, a command would read stdin, which carries the protocol.
    route: ({ action, name = '', text = '', ...args }) => [`memory ${action}`, { ...args, name, text }],
    needsProject: () => true,
    writes: true,
    memoryOnly: {},
  },
};

export async function loadTools(): Promise<Tool[]> {
  const commands = await loadCommands(Object.keys(COMMANDS));
  const open = (name: string): Command => {
    const command = commands.get(name);
    if (!command?.mcp) throw new Error(`${name} is not open to MCP`);
    return command;
  };
  const own = [...commands].flatMap(([name, { mcp }]): [string, Traits][] => {
    if (!mcp?.description) return [];
    const plain: Traits = { description: mcp.description, commands: [name], route: (args) => [name, args] };
    return [[name.replace(' ', '_'), { ...plain, ...ADJUSTED[name] }]];
  });
  return [...own, ...Object.entries(GROUPED)].map(([name, { commands: members, fields, route, ...traits }]) => ({
    ...traits,
    name,
    schema: { ...schemaOf(members.map(open)), ...fields },
    route(args) {
      const [chosen, input] = route(args);
      return [open(chosen), input];
    },
  }));
}

function schemaOf(commands: Command[]): Tool['schema'] {
  const schema: Tool['schema'] = {};
  for (const { input, mcp } of commands) {
    for (const [name, description] of Object.entries(mcp?.fields ?? {})) {
      const own = SHARED[name] ?? input.shape[name];
      if (!own) throw new Error(`${name} is not a field of its command`);
      const field = commands.length > 1 && !z.safeParse(own, undefined).success ? z.optional(own) : own;
      schema[name] ??= typeof description === 'string' ? described(field, description) : field;
    }
  }
  return schema;
}

function described(schema: z.core.$ZodType, description: string): z.core.$ZodType {
  const copy = z.clone(schema, schema._zod.def);
  z.globalRegistry.add(copy, { description });
  return copy;
}
