import type { Translation } from '../../base/message';
import analysis from './analysis.json';
import assistance from './assistance.json';
import capture from './capture.json';
import catalog from './catalog.json';
import commandLine from './command-line.json';
import constraintRemedies from './constraint-remedies.json';
import constraints from './constraints.json';
import diagnoses from './diagnoses.json';
import editor from './editor.json';
import fixes from './fixes.json';
import general from './general.json';
import network from './network.json';
import panel from './panel.json';
import protocols from './protocols.json';
import rules from './rules.json';
import sources from './sources.json';

/** In the bundles for Node, this reads one file when it is called. */
export const simplifiedChinese = (): Translation => ({
  ...analysis,
  ...assistance,
  ...capture,
  ...catalog,
  ...commandLine,
  ...constraintRemedies,
  ...constraints,
  ...diagnoses,
  ...editor,
  ...fixes,
  ...general,
  ...network,
  ...panel,
  ...protocols,
  ...rules,
  ...sources,
});
