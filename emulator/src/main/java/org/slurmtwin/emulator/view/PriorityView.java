package org.slurmtwin.emulator.view;

import java.util.Map;

/** A waiting job's priority in one partition, and its terms with their weights applied. */
public record PriorityView(
    JobView job,
    String partition,
    long priority,
    double age,
    double association,
    double fairShare,
    double size,
    double partitionTerm,
    double qos,
    Map<String, Double> tres,
    int site) {}
