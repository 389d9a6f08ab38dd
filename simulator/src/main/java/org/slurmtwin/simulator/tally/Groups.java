package org.slurmtwin.simulator.tally;

import java.util.List;
import java.util.Map;
import org.slurmtwin.simulator.result.Group;
import org.slurmtwin.simulator.result.GroupKind;

/** The figures of all of a run's jobs, and of each group. */
public record Groups(Group total, Map<GroupKind, List<Group>> byKind) {}
