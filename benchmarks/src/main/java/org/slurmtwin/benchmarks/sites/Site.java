package org.slurmtwin.benchmarks.sites;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;

/** The clusters of docs/speed.md. All but the GPU sites replay {@link PublicTraces}. */
public enum Site {
  /** 500 shared GPU nodes with a switch tree, fair share, QOS preemption and arrays. */
  GPU,
  /** The same with more work than it can do, and so a deep queue. */
  GPU_BUSY,
  /** The same as cloud nodes, with an autoscaler and a bill. */
  GPU_CLOUD,
  /** A week of UB-HPC, with its own configuration and accounts. */
  CAMPUS,
  /** Three months of a production cluster with a deep queue. */
  PEGASUS,
  /** 30,000 of Curie's jobs under a switch tree, with a maintenance reservation. */
  CURIE_SITE,
  /** All of KTH-SP2. */
  KTH,
  /** All of CEA-Curie. */
  CURIE;

  /** Takes a name such as {@code gpu-busy}. */
  public static Site named(String name) {
    return Arrays.stream(values())
        .filter(site -> site.toString().equals(name))
        .findAny()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "no site is called " + name + "; there are " + Arrays.toString(values())));
  }

  /** Writes the site's files into the folder, and returns its scenario. */
  public Path write(Path folder) throws IOException {
    return write(folder, 1);
  }

  /** The same with other jobs, for the GPU sites. */
  public Path write(Path folder, int seed) throws IOException {
    Map<String, String> files =
        switch (this) {
          case GPU -> new GpuSite(seed, false).files(50_000, 0.85);
          case GPU_BUSY -> new GpuSite(seed, false).files(20_000, 1.3);
          case GPU_CLOUD -> new GpuSite(seed, true).files(50_000, 0.85);
          case CAMPUS -> TraceSites.campus();
          case PEGASUS -> TraceSites.pegasus();
          case CURIE_SITE -> TraceSites.curieSite();
          case KTH -> TraceSites.whole("kth.conf", PublicTraces.kth());
          case CURIE -> TraceSites.whole("curie.conf", PublicTraces.curie());
        };
    Files.createDirectories(folder);
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    return folder.resolve("scenario.yaml");
  }

  /** Writes the site under benchmarks/target, for a benchmark that is run in the checkout. */
  public Path write() throws IOException {
    return write(Path.of("benchmarks/target/sites", toString()));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Takes {@code NAME FOLDER [SEED]}, and prints the scenario's path. */
  public static void main(String[] args) throws IOException {
    try {
      if (args.length < 2) {
        throw new IllegalArgumentException("give NAME FOLDER [SEED]: " + Arrays.toString(values()));
      }
      int seed = args.length > 2 ? Integer.parseInt(args[2]) : 1;
      System.out.println(named(args[0]).write(Path.of(args[1]), seed));
    } catch (IllegalArgumentException e) {
      System.err.println(e.getMessage());
      System.exit(2);
    }
  }
}
