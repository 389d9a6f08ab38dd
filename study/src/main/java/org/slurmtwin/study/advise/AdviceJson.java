package org.slurmtwin.study.advise;

import java.util.LinkedHashMap;
import java.util.Map;
import org.slurmtwin.io.JsonWriter;
import org.slurmtwin.simulator.tally.Figures;
import org.slurmtwin.study.GroupChange;

/** Writes advice.json. */
final class AdviceJson {
  private AdviceJson() {}

  static String of(Advice advice) {
    Map<String, Object> top = new LinkedHashMap<>();
    top.put("version", 1);
    top.put("answer", advice.answer());
    top.put("cluster", advice.cluster());
    top.put("changes", advice.changes().stream().map(AdviceJson::change));
    top.put("together", advice.together().map(AdviceJson::change));
    top.put("hardware", advice.hardware().stream().map(AdviceJson::change));
    top.put(
        "passed_over",
        advice.passedOver().stream()
            .map(one -> JsonWriter.object("settings", one.settings(), "why", one.why())));
    top.put("method", advice.method());
    top.put("assumptions", advice.today().assumptions());
    top.put("not_modelled", advice.today().notModelled());
    top.put("warnings", advice.today().warnings());
    return JsonWriter.indented(top);
  }

  private static Map<String, Object> change(Change change) {
    Map<String, Object> map = new LinkedHashMap<>();
    map.put("settings", change.settings());
    map.put("why", change.why());
    map.put("caution", change.caution());
    map.put("gain", figure(change.gain()));
    map.put("figures", change.figures().stream().map(AdviceJson::figure));
    map.put("gainers", change.gainers().stream().map(AdviceJson::group));
    map.put("losers", change.losers().stream().map(AdviceJson::group));
    map.put("diff", change.diff());
    return map;
  }

  private static Map<String, Object> figure(Change.Figure figure) {
    Map<String, Object> map = new LinkedHashMap<>();
    map.put("figure", figure.name());
    map.put("before", Figures.rounded(figure.before(), 3));
    map.put("after", Figures.rounded(figure.after(), 3));
    map.put("gain", Figures.rounded(figure.gain().mean(), 3));
    map.put("margin", Figures.rounded(figure.gain().margin(), 3));
    return map;
  }

  private static Map<String, Object> group(GroupChange group) {
    Map<String, Object> map = new LinkedHashMap<>();
    map.put("kind", group.kind().key());
    map.put("name", group.name());
    map.put("jobs", Math.round(group.jobs()));
    map.put("wait_before_s", Figures.rounded(group.waitBefore(), 3));
    map.put("wait_after_s", Figures.rounded(group.waitBefore() + group.waitChange().mean(), 3));
    map.put("more_unserved", Figures.rounded(group.unservedChange().mean(), 3));
    return map;
  }
}
