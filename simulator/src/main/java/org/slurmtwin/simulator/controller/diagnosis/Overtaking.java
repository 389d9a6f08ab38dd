package org.slurmtwin.simulator.controller.diagnosis;

/**
 * A job that started on a waiting job's nodes.
 *
 * @param why in a few words, what put it first
 * @param detail the figures behind that; may be empty
 */
public record Overtaking(String job, String user, String why, String detail) {}
