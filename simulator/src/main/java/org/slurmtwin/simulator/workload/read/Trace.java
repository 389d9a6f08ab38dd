package org.slurmtwin.simulator.workload.read;

import java.util.OptionalLong;
import java.util.function.Function;
import org.slurmtwin.simulator.workload.store.JobCursor;

/**
 * The jobs of one file.
 *
 * @param passes opens a pass, which counts what it leaves out in the notes that it is given
 * @param size empty for a sacct export, whose repeats and dependencies are settled in each pass
 */
public record Trace(
    WorkloadNotes notes, Function<WorkloadNotes, JobCursor> passes, OptionalLong size) {}
