package org.slurmtwin.commands.output;

import org.slurmtwin.model.JobRequest;

/**
 * All that is needed to submit a waiting or running job again.
 *
 * @param id such as {@code 12} or {@code 8_2}; an array's waiting tasks have the array's
 * @param request without its dependencies
 * @param dependency those still open, as Slurm prints them: {@code afterok:16(unfulfilled)}
 * @param start 0 unless it holds nodes
 */
public record JobDetail(
    String id,
    String name,
    String user,
    String state,
    JobRequest request,
    String dependency,
    long submit,
    long start,
    String nodeList) {}
