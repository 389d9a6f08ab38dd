package org.slurmtwin.cloud.product;

import java.util.List;
import java.util.Map;
import org.slurmtwin.cloud.autoscaler.Autoscaler;
import org.slurmtwin.model.cloud.ProductConf;

/** What a cloud's product sets up from its user's file, besides Slurm's configuration. */
public interface Product extends ProductConf {
  /** The copy of the product's own autoscaler. */
  Autoscaler autoscaler();

  /** What the file asks for that a simulation leaves out or simplifies, in words. */
  List<String> assumptions();

  /** The zone of each controller, if there are several. */
  default Map<String, String> controllerZones() {
    return Map.of();
  }

  /** Whether the accounting database is lost with the first controller. */
  default boolean hasDatabaseOnController() {
    return false;
  }
}
