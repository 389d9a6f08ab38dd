package org.slurmtwin.simulator.result;

import java.util.List;
import java.util.Map;

/**
 * A summary as Jackson writes it.
 *
 * @param figures the content of summary.json
 * @param lines the summary for people
 */
record SummaryJson(
    Map<String, Object> figures,
    List<String> lines,
    Group total,
    Map<GroupKind, List<Group>> groups) {}
