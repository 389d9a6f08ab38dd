package org.slurmtwin.live.cloud.internal;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slurmtwin.cloud.autoscaler.Offer;
import org.slurmtwin.live.error.SourceException;

/** A real cloud. {@link #list} comes before any other call. */
public interface Provider {
  /** One VM to start. */
  record Order(String node, Pool pool, Offer offer) {}

  /**
   * What came of a call. A node in neither collection may or may not have been served.
   *
   * @param refused with the cause
   * @param trouble why the rest are in doubt
   */
  record Receipt(Set<String> accepted, Map<String, String> refused, String trouble) {
    static Receipt unsure(String trouble) {
      return new Receipt(Set.of(), Map.of(), trouble);
    }
  }

  /**
   * What the cloud offers and runs.
   *
   * @param machines by node name, this cluster's or not
   * @param isBlank whether the cloud named no machine at all
   * @param remarks on settings that this cloud cannot honour
   */
  record Inventory(
      List<Pool> pools, Map<String, Machine> machines, boolean isBlank, List<String> remarks) {}

  /** Returns all or throws: never a part. */
  Inventory list() throws SourceException;

  /** Splits orders into as few calls of {@link #start} as this cloud allows. */
  Collection<List<Order>> calls(List<Order> orders);

  Receipt start(List<Order> call);

  Receipt stop(List<Machine> machines);

  void retryFailed() throws SourceException;

  /** How long a start or a stop can go on, even if this process is killed meanwhile. */
  Duration longestCall();

  /** Returns the JSON that the offline commands read as a cluster status. */
  String status() throws SourceException;
}
