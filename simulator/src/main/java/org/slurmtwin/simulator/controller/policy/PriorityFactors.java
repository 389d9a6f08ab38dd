package org.slurmtwin.simulator.controller.policy;

/** The terms of a job's priority under priority/multifactor, each with its weight applied. */
public record PriorityFactors(
    double age,
    double association,
    double fairShare,
    double size,
    double partition,
    double qos,
    double tres,
    int site) {

  public double sum() {
    return age + association + fairShare + size + partition + qos + tres + site;
  }
}
