import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { ChartStep, Totals } from '../../views';
import { StepChart } from './chart';
import { act, ask, useQuery } from './host';
import { Response } from './response';
import { ResponseList } from './response-list';
import { type ChangeView, NO_FILTER, type ViewState } from './view-state';

/** The list of responses, the chart and the selected response, which is always one that the filter lets through. */
export function Browser({ totals, view, change }: { totals: Totals; view: ViewState; change: ChangeView }): VNode {
  const { filter } = view;
  const chosen = Math.min(view.chosen, totals.responses - 1);
  const selection = useQuery('selection', { ...filter, chosen });
  const isCurrent = selection?.chosen === chosen;
  const current = isCurrent ? selection.shown?.response : chosen;
  const hasList = totals.responses > 1 || Object.values(filter).some(Boolean);

  useEffect(() => void (current !== undefined && current !== chosen && change({ chosen: current })), [current, chosen]);

  async function goTo({ index, range }: ChartStep): Promise<void> {
    void act('select', range);
    const target = await ask('selection', { ...filter, chosen: index });
    change({ chosen: index, filter: target?.shown?.response === index ? filter : NO_FILTER });
  }

  return (
    <div class="columns">
      {hasList && (
        <ResponseList
          totals={totals}
          view={view}
          change={change}
          current={current}
          position={selection?.shown?.position}
        />
      )}
      {current !== undefined && (
        <main class="response">
          {totals.responses > 1 && <StepChart response={current} onChoose={goTo} />}
          <Response index={current} count={totals.responses} tab={view.tab} onTab={(tab) => change({ tab })} />
        </main>
      )}
    </div>
  );
}
