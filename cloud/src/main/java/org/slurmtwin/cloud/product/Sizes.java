package org.slurmtwin.cloud.product;

import com.google.common.base.Ascii;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.slurmtwin.cloud.catalog.Cloud;
import org.slurmtwin.cloud.catalog.VmCatalog;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Place;
import org.slurmtwin.model.cloud.CloudCluster;
import org.slurmtwin.model.internal.Spelling;

/** Looks up the sizes that a product's file names, among its own cloud's and the user's. */
public final class Sizes {
  private final VmCatalog catalog;
  private final Cloud cloud;
  private final String region;
  private final String howToAdd;
  private final Findings findings;
  private final Map<String, Optional<VmCatalog.Entry>> found = new HashMap<>();
  private final Map<String, String> fixes = new HashMap<>();

  public Sizes(VmCatalog catalog, Cloud cloud, String region, String howToAdd, Findings findings) {
    this.catalog = catalog;
    this.cloud = cloud;
    this.region = region;
    this.howToAdd = howToAdd;
    this.findings = findings;
  }

  public Optional<VmCatalog.Entry> find(String name) {
    return found.computeIfAbsent(
        name,
        same ->
            catalog.find(name, region).filter(it -> catalog.cloudOf(name).orElse(cloud) == cloud));
  }

  /** For compute nodes, which cannot do without. */
  public Optional<VmCatalog.Entry> require(String name, Place place) {
    Optional<VmCatalog.Entry> entry = find(name);
    if (entry.isEmpty()) {
      findings.fatal("unknown-size", place, unknown(name), fix(name));
    }
    return entry;
  }

  /** For a controller or login host. Only the bill needs it, so a fault only warns. */
  public Optional<CloudCluster.Server> server(String name, String size, long count, Place place) {
    Optional<VmCatalog.Entry> entry = find(size);
    if (entry.isEmpty() && count > 0) {
      findings.warn(
          "unknown-size",
          place,
          (size.isEmpty() ? "the size is not given" : unknown(size))
              + ", so "
              + name
              + " is not billed",
          size.isEmpty() ? "give it a value" : fix(size));
    }
    return entry
        .filter(it -> count > 0)
        .map(it -> new CloudCluster.Server(name, it.size(), (int) count));
  }

  private String unknown(String name) {
    return catalog
        .cloudOf(name)
        .map(other -> name + " is a size of " + other + ", not of " + cloud)
        .orElse("the catalogue has no size " + Ascii.truncate(name, 60, "..."));
  }

  private String fix(String name) {
    return fixes.computeIfAbsent(
        name,
        same ->
            "the nearest are "
                + String.join(", ", Spelling.nearest(name, catalog.names(cloud), 3))
                + "; "
                + howToAdd);
  }
}
