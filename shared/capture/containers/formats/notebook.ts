import type { Container } from '../container';

/** A Jupyter notebook. What its cells printed is a log; their source is never read. */
export const notebook: Container = {
  name: 'Jupyter',
  recognize: (cell) => typeof cell.cell_type === 'string' && 'source' in cell,
  paths: ['cells'],
  file: { json: ['{"cells":[{"cell_type"', '{"cells":[{"attachments"'] },
  createReader: (sink) => (cell) => {
    const pieces = cell
      .get('outputs')
      .items()
      .flatMap((output) => {
        const data = output.get('data');
        const printed = output.get('text', 'evalue');
        const lines = (printed.exists ? printed : data.get('application/json', 'text/plain')).items();
        const bodies = lines.flatMap((line) => line.body() ?? []);
        // One `print` may be spread over several outputs of a stream.
        return output.fields.output_type === 'stream' ? bodies : [...bodies, { data: '\n', range: output.range }];
      });
    if (pieces.length > 0) sink.log(pieces);
  },
};
