package org.slurmtwin.cloud.cyclecloud;

import static java.util.stream.Collectors.joining;
import static org.slurmtwin.cloud.cyclecloud.Attributes.CONFIG;

import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.slurmtwin.cloud.cyclecloud.DefaultResources.Resource;
import org.slurmtwin.io.Findings;
import org.slurmtwin.io.Place;
import org.slurmtwin.model.Hostlist;
import org.slurmtwin.model.cloud.MemoryDampening;
import org.slurmtwin.model.cloud.NodeShape;
import org.slurmtwin.model.cloud.VmSize;

/** Works out what Slurm is told of one VM size in one array: threads, memory and GPUs. */
final class ShapeBuilder {
  private static final String DAMPEN = CONFIG + "slurm.dampen_memory";
  private static final String DEVICES = CONFIG + "slurm.gpu_device_config";
  private static final int MAX_GPUS = 1024;

  private final Attributes array;
  private final Draft.Offer offer;
  private final VmSize size;
  private final Findings findings;

  ShapeBuilder(Attributes array, Draft.Offer offer, Findings findings) {
    this.array = array;
    this.offer = offer;
    this.size = offer.entry().size();
    this.findings = findings;
  }

  NodeShape build(DefaultResources resources) {
    var subject = new DefaultResources.Subject(array, size, vmMemoryMb());
    OptionalDouble percent = percent();
    Optional<Resource> memory =
        percent.isPresent()
            ? Optional.empty()
            : resources.find(DefaultResources.MEMORY, subject, findings);
    memory.ifPresent(resource -> checkMemory(resource, subject.memoryMb()));
    Optional<Resource> gpuOverride = resources.find(DefaultResources.GPUS, subject, findings);
    int gpus = gpuOverride.map(this::gpuCount).orElseGet(this::ownGpus);
    boolean byCore = array.flag(CONFIG + "slurm.use_pcpu", true);
    var basis =
        new NodeShape.Basis(
            byCore ? coresBasis() : "use_pcpu is off, so each vCPU counts as a core",
            percent.isPresent()
                ? array.written(DAMPEN).title()
                : memory.map(Resource::source).orElse("the default dampening"),
            gpuOverride
                .map(Resource::source)
                .orElse(offer.entry().gpusAssumed() ? "assumed" : offer.source()));
    return new NodeShape(
        size.vcpus(),
        byCore ? size.threadsPerCore() : 1,
        subject.memoryMb(),
        MemoryDampening.of(
            percent,
            memory.stream().mapToDouble(resource -> resource.amount().value()).findFirst()),
        gpus,
        gpus == 0 ? "" : devices(gpus),
        basis);
  }

  private String coresBasis() {
    String cores = size.vcpus() + " vCPUs on " + size.physicalCores() + " physical cores, ";
    if (!offer.entry().coresAssumed()) {
      return cores + "from " + offer.source();
    }
    findings.warn(
        "cores-assumed",
        array.written("MachineType").place(),
        "the physical cores of %s are not known; %s for its %s vCPUs are assumed"
            .formatted(size.name(), size.physicalCores(), size.vcpus()),
        "check with 'slurmd -C' on such a VM, and state pcpus in a --catalog file");
    return cores + "assumed";
  }

  private double vmMemoryMb() {
    Optional<Attributes.Value> stated = array.get("Memory");
    if (stated.isEmpty()) {
      return size.memoryMb();
    }
    double memory =
        Amount.parse(stated.orElseThrow().text())
            .map(amount -> amount.isMemory() ? amount.value() : amount.value() * 1024)
            .orElse(0.0);
    if (memory < 1) {
      array.refuse("Memory", "give the VM's memory in GiB");
      return size.memoryMb();
    }
    warnIfAbove(memory, size.memoryMb(), stated.orElseThrow().place());
    return Math.min(memory, size.memoryMb());
  }

  private OptionalDouble percent() {
    OptionalDouble percent = array.number(DAMPEN, 0, 100);
    Attributes.Value written = array.written(DAMPEN);
    if (percent.orElse(1) == 0 && written.isNumber()) {
      findings.warn(
          "dampening-zero",
          written.place(),
          array.title(written) + " is the number 0, which azslurm takes as not set",
          "write \"0\" in quotes to hold back only 1 GiB");
      return OptionalDouble.empty();
    }
    return percent;
  }

  private void checkMemory(Resource memory, double vmMemoryMb) {
    if (!memory.amount().isMemory()) {
      findings.warn(
          "memory-unit",
          memory.place(),
          "slurm_memory has no unit, so it is taken as MiB",
          "write it as memory::12000m or memory::12g");
    }
    warnIfAbove(memory.amount().value(), vmMemoryMb, memory.place());
  }

  private void warnIfAbove(double memoryMb, double vmMemoryMb, Place place) {
    if (memoryMb > vmMemoryMb) {
      findings.warn(
          "memory-above-vm",
          place,
          "%s is given %s MiB, but %s has only %s; that is used instead"
              .formatted(array.owner(), (long) memoryMb, size.name(), (long) vmMemoryMb),
          "lower it, leaving some for the operating system");
    }
  }

  private int ownGpus() {
    if (offer.entry().gpusAssumed()) {
      findings.warn(
          "gpus-assumed",
          array.written("MachineType").place(),
          "the GPUs of " + size.name() + " are not known; 1 is assumed",
          "set slurm_gpus, or state gpus in a --catalog file");
    }
    return size.gpus();
  }

  private int gpuCount(Resource gpus) {
    double count = gpus.amount().value();
    if (gpus.amount().isMemory() || count < 0 || count > MAX_GPUS) {
      findings.fatal(
          "bad-resource",
          gpus.place(),
          gpus.source() + " is no number of GPUs for " + array.owner(),
          "give a number from 0 to " + MAX_GPUS);
      return 0;
    }
    return (int) count;
  }

  private String devices(int gpus) {
    String stated = array.text(DEVICES);
    if (!stated.isEmpty()) {
      if (NodeShape.isDeviceList(stated) && countOf(stated) == gpus) {
        return stated;
      }
      array.refuse(
          DEVICES,
          "name one device file for each of the "
              + gpus
              + " GPUs, as in "
              + NodeShape.nvidiaDevices(gpus));
    }
    if (!size.name().toLowerCase(Locale.ROOT).contains("mi300")) {
      return NodeShape.nvidiaDevices(gpus);
    }
    String numbers =
        IntStream.range(0, gpus)
            .mapToObj(gpu -> Integer.toString(128 + 8 * gpu))
            .collect(joining(","));
    return "/dev/dri/renderD" + (gpus == 1 ? numbers : "[" + numbers + "]");
  }

  private static int countOf(String files) {
    try {
      return Hostlist.parse(files).size();
    } catch (IllegalArgumentException e) {
      return -1;
    }
  }
}
