package org.slurmtwin.cloud.gcp;

import com.google.common.base.Ascii;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slurmtwin.cloud.catalog.VmCatalog;
import org.slurmtwin.cloud.product.Fields;
import org.slurmtwin.cloud.product.Sizes;
import org.slurmtwin.io.Tree;
import org.slurmtwin.model.cloud.Price;
import org.slurmtwin.model.cloud.VmSize;
import org.slurmtwin.model.internal.Names;

/** A nodeset's VM, and what the Toolkit tells Slurm of it. */
record Machine(
    VmSize size, String gpuType, int cpus, int threadsPerCore, int sockets, long realMemoryMb) {
  private static final Pattern CUSTOM =
      Pattern.compile("(?:([a-z0-9]++)-)?custom-([1-9]\\d{0,3})-([1-9]\\d{2,7})(?:-ext)?");
  private static final Set<String> WITHOUT_SMT = Set.of("t2a", "t2d", "h3", "c4a", "h4d");
  private static final Set<String> WITHOUT_PLACEMENT =
      Set.of("e2", "t2d", "n1", "t2a", "m1", "m2", "m3");

  static Optional<Machine> read(BlueprintModule nodeset, Sizes sizes) {
    Tree written = nodeset.setting("machine_type");
    Optional<String> type =
        written.isPresent()
            ? nodeset.fields().name(written, nodeset.title("machine_type"))
            : Optional.of("c2-standard-60");
    return type.flatMap(
            name ->
                sizes
                    .find(name)
                    .or(() -> custom(name))
                    .or(() -> sizes.require(name, written.place())))
        .map(entry -> withAccelerator(entry, nodeset, sizes))
        .map(entry -> of(entry, nodeset));
  }

  boolean allowsPlacement() {
    return !WITHOUT_PLACEMENT.contains(series(size.name()));
  }

  private static Optional<VmCatalog.Entry> custom(String name) {
    Matcher parts = CUSTOM.matcher(name);
    if (!parts.matches()) {
      return Optional.empty();
    }
    int vcpus = Integer.parseInt(parts.group(2));
    var size =
        new VmSize(
            name,
            parts.group(1) == null ? "n1" : parts.group(1),
            vcpus,
            Math.max(1, vcpus / 2),
            vcpus,
            Integer.parseInt(parts.group(3)),
            0,
            false,
            Price.UNKNOWN);
    return Optional.of(new VmCatalog.Entry(size, "", false, false));
  }

  /** Attached GPUs cost extra, so the VM is another size, whose price only the user can give. */
  private static VmCatalog.Entry withAccelerator(
      VmCatalog.Entry entry, BlueprintModule nodeset, Sizes sizes) {
    VmSize base = entry.size();
    Fields fields = nodeset.fields();
    List<Tree> attached =
        base.gpus() > 0
            ? List.of()
            : fields.list(nodeset.setting("guest_accelerator"), nodeset.title("guest_accelerator"));
    if (attached.isEmpty()) {
      return entry;
    }
    Tree accelerator = fields.record(attached.get(0), "guest_accelerator");
    String type =
        fields.name(accelerator.get("type"), "the type of a guest_accelerator").orElse("");
    int count = (int) fields.whole(accelerator.get("count"), "count", 0, 1024, 1);
    String name = base.name() + "-" + count + "x-" + type;
    if (count == 0 || !type.contains("nvidia") || !Names.isSafe(name)) {
      return entry;
    }
    Price price = sizes.find(name).map(own -> own.size().price()).orElse(Price.UNKNOWN);
    var size =
        new VmSize(
            name,
            base.family(),
            base.vcpus(),
            base.physicalCores(),
            base.quotaCores(),
            base.memoryMb(),
            count,
            false,
            price);
    return new VmCatalog.Entry(size, type, false, false);
  }

  private static Machine of(VmCatalog.Entry entry, BlueprintModule nodeset) {
    VmSize size = entry.size();
    Fields fields = nodeset.fields();
    // The default of one thread goes as soon as any advanced feature is written.
    Tree features = nodeset.record("advanced_machine_features");
    fields.refuseSlips(features, List.of("threads_per_core", "visible_core_count"), List.of());
    boolean smt = size.vcpus() > 1 && !WITHOUT_SMT.contains(series(size.name()));
    long asked =
        fields.whole(
            features.get("threads_per_core"),
            "threads_per_core",
            1,
            2,
            features.isPresent() ? 2 : 1);
    int threads = smt ? (int) asked : 1;
    int visible =
        (int)
            fields.whole(
                features.get("visible_core_count"), "visible_core_count", 0, size.vcpus(), 0);
    int cpus =
        visible > 0 ? visible * threads : smt && threads == 1 ? size.vcpus() / 2 : size.vcpus();
    long memory = (long) size.memoryMb();
    return new Machine(
        size,
        entry.gpuType(),
        cpus,
        threads,
        sockets(size.name(), size.vcpus()),
        Math.max(1, memory - 400 - 30 * (memory / 1024)));
  }

  private static int sockets(String type, int vcpus) {
    int mostOnOne =
        switch (series(type)) {
          case "h3", "h4d", "a3" -> 0;
          case "c2" -> 30;
          case "n2" -> 31;
          case "c3" -> 44;
          case "c4" -> 48;
          case "c2d" -> 56;
          case "n1" -> 64;
          case "n2d" -> type.contains("highmem") ? 23 : 64;
          case "c3d" -> 180;
          case "c4d" -> 192;
          default -> Integer.MAX_VALUE;
        };
    if (series(type).matches("c[34]") && vcpus > 2 * mostOnOne) {
      return 4;
    }
    return vcpus > mostOnOne ? 2 : 1;
  }

  private static String series(String type) {
    return Ascii.toLowerCase(type.split("-", 2)[0]);
  }
}
