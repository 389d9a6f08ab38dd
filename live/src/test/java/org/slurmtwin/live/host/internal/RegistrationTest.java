package org.slurmtwin.live.host.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.live.Fakes;
import org.slurmtwin.live.scaling.internal.ActionLog;
import org.slurmtwin.live.scaling.internal.Slurm;
import org.slurmtwin.model.cloud.MemoryDampening;

class RegistrationTest {
  @TempDir Path root;

  private void put(String path, String text) throws IOException {
    Files.createDirectories(root.resolve(path).getParent());
    Files.writeString(root.resolve(path), text + "\n");
  }

  /** Two sockets of two cores of two threads, and 64 GiB. */
  @BeforeEach
  void machine() throws IOException {
    put("proc/self/status", "Name:\tjava\nCpus_allowed_list:\t0-7");
    put("proc/meminfo", "MemTotal:       67108864 kB");
    for (int cpu = 0; cpu < 8; cpu++) {
      put("sys/devices/system/cpu/cpu" + cpu + "/topology/physical_package_id", "" + cpu / 4);
      put("sys/devices/system/cpu/cpu" + cpu + "/topology/core_id", "" + cpu % 2);
    }
  }

  private Registration pod() throws IOException {
    return new Registration("pod", Hardware.of(root), MemoryDampening.standard(), List.of("pods"));
  }

  @Test
  void aWholeMachineKeepsItsLayoutAndItsGpus() throws IOException {
    for (String device : List.of("nvidia10", "nvidia2", "nvidiactl")) {
      put("dev/" + device, "");
    }

    assertThat(pod().slurmdLine(false))
        .isEqualTo(
            "slurmd -N pod -Z --conf 'CPUs=8 Boards=1 SocketsPerBoard=2 CoresPerSocket=2 ThreadsPerCore=2 RealMemory=62259 Gres=gpu:2 Feature=pods'");
    assertThat(pod().gresConf())
        .isEqualTo("Name=gpu File=/dev/nvidia2\nName=gpu File=/dev/nvidia10\n");
  }

  @Test
  void theTightestCgroupAboveTheProcessCounts() throws IOException {
    put("proc/self/cgroup", "0::/pod/box");
    put("sys/fs/cgroup/pod/memory.max", "" + (8L << 30));
    put("sys/fs/cgroup/pod/cpu.max", "max 100000");
    put("sys/fs/cgroup/pod/box/memory.max", "max");
    put("sys/fs/cgroup/pod/box/cpu.max", "350000 100000");

    assertThat(Hardware.of(root)).isEqualTo(new Hardware(1, 3, 1, 8192, List.of()));
  }

  @Test
  void cgroupsOfVersion1AndCpuSetsCountToo() throws IOException {
    put("proc/self/cgroup", "4:memory:/docker/abc\n3:cpu,cpuacct:/docker/abc");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "" + (2L << 30));
    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1");
    put("proc/self/status", "Cpus_allowed_list:\t0,2");
    assertThat(Hardware.of(root)).isEqualTo(new Hardware(1, 1, 2, 2048, List.of()));

    put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000");
    assertThat(Hardware.of(root).cpus()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({
    "IDLE+DYNAMIC_NORM, 8, true, ''",
    "DOWN+DYNAMIC_NORM, 4, true, run scontrol delete NodeName=pod",
    "MIXED+DYNAMIC_NORM, 4, false, pod has a record of another size that still has a job",
    "FUTURE, 4, false, pod is in slurm.conf"
  })
  void onlyAnIdleDynamicRecordOfAnotherSizeIsDeleted(
      String state, int cpus, boolean ready, String words) throws IOException {
    Fakes.program(
        root,
        "scontrol",
        "printf 'NodeName=pod\\n   CPUTot="
            + cpus
            + " RealMemory=62259 State="
            + state
            + "\\n   AvailableFeatures=pods\\n'");
    List<String> said = new ArrayList<>();

    assertThat(
            pod()
                .prepare(
                    Slurm.commands(List.of(root)),
                    false,
                    new ActionLog(said::add, said::add, false)))
        .isEqualTo(ready);
    assertThat(String.join("\n", said).replaceFirst("[,;].*", "")).isEqualTo(words);
  }
}
