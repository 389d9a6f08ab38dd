package org.slurmtwin.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slurmtwin.commands.values.ArraySpec;
import org.slurmtwin.commands.values.Dependencies;
import org.slurmtwin.commands.values.Licenses;
import org.slurmtwin.commands.values.ShellWords;
import org.slurmtwin.commands.values.SlurmTimes;
import org.slurmtwin.io.Shell;
import org.slurmtwin.model.JobRequest;
import org.slurmtwin.model.TimeLimit;

class SbatchTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          --nodes 2-4 -Hn8 --ntasks-per-n=2    | -N2-4 -n8 --ntasks-per-node=2 --hold
          --gres=gpu:1,gpu:2, --exclusive=user | --gres=gpu:2 --exclusive=user
          --gres=gpu:2 --gpus-per-node=1       | --gpus-per-node=1 --gres=gpu:2
          --ntasks-per-c=1 --hint=nomultithread | --ntasks-per-core=1
          --prefer=a --ntasks-per-gpu=2 --gres-flags=enforce-binding | --ntasks-per-gpu=2 --gres-flags=enforce-binding --prefer=a
          -n1 -n2048 --part=a,b -t 1:30        | -p a,b -n2048 -t 00:01:30
          -t0 --mem=2GB -o x --mail-type END   | --mem=2048 -t UNLIMITED
          --mem-per-cpu 1500K --hint=nomultithread | --threads-per-core=1 --mem-per-cpu=2
          --gres=gpu,shard:a:2k -G a100:2      | --gpus=a100:2 --gres=gpu:1,shard:a:2048
          --gpus-per-node=2080ti:1             | --gres=gpu:2080ti:1
          --tres-per-task=cpu=4,gres/gpu:a=2   | -c4 --gpus-per-task=a:2
          -p a -n2 -t 5 --mem=1 : -n1 : -t 9 | -p a -n2 --mem=1 -t 00:05:00 : -n1 --mem=1 -t 00:05:00 : --mem=1 -t 00:09:00
          --mem=1 : --mem-per-cpu=2            | --mem=1 : --mem-per-cpu=2
          --switches=1@5 --nice                | --switches=1@00:05:00 --nice=100
          --requeue --no-requeue -k job.sh -n9 | --no-kill --no-requeue
          -J "it's" -C "a&b" # -n9             | -C 'a&b' --job-name='it'\\''s'
          """)
  void readsEverySpelling(String options, String plain) {
    assertThat(Sbatch.format(Sbatch.parse(options))).isEqualTo(plain);
  }

  @Test
  void tasksAndLimitAloneEqualAnSwfRequest() {
    assertThat(Sbatch.parse("-n 4 -t 2")).isEqualTo(JobRequest.ofTasks(4, new TimeLimit(120)));
  }

  @Test
  void aNoBreakSpacePartsWords() {
    assertThat(Sbatch.parse("-p\u00a0cpu").partitions()).containsExactly("cpu");
  }

  @Test
  void namesWhatItDoesNotModel() {
    assertThat(Sbatch.parse("--tmp=1G -O --exclusive=mcs -N2,4 --comment=x").notModelled())
        .containsExactly("exclusive=mcs", "nodes", "overcommit", "tmp");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          -n1 --partiton=a         | 4 | 12 | did you mean --partition?
          --no=1                   | 0 | 6  | --no-kill, --no-requeue
          --mem 1.5G               | 6 | 4  | such as 1500M
          --mem=1 --mem-per-cpu=1  | 8 | 15 | keep one of
          -N4-2                    | 0 | 5  | smaller count first
          -n0                      | 0 | 3  | write 1 to
          -t                       | 0 | 2  | --time=VALUE
          --hold=1                 | 0 | 8  | write --hold
          -C 'a                    | 3 | 1  | closing
          --exclusive user -n2     | 12 | 4 | join it
          -d afterok:1,after:2?3   | 3 | 19 | only one
          --array=0-99999999       | 0 | 18 | 0 to 4000000
          --begin=2026-02-30       | 0 | 18 | check its day
          """)
  void pointsAtAFault(String options, int offset, int length, String fix) {
    assertThatExceptionOfType(CommandLineException.class)
        .isThrownBy(() -> Sbatch.parse(options))
        .satisfies(
            e -> {
              assertThat(List.of(e.offset(), e.length())).containsExactly(offset, length);
              assertThat(e.fix()).contains(fix);
            });
  }

  @Test
  void modelsEveryRecordedLineAndWritesItBack() throws IOException {
    List<String> lines = Files.readAllLines(Path.of("src/test/resources/recorded-options.txt"));
    assertThat(lines).hasSizeGreaterThan(100);
    for (String line : lines) {
      JobRequest request = Sbatch.parse(line);
      assertThat(request.notModelled()).as(line).isEmpty();
      assertThat(Sbatch.parse(Sbatch.format(request))).as(line).isEqualTo(request);
    }
  }

  @Property(seed = "1", tries = 200)
  void aQuotedWordIsReadBackUnchanged(@ForAll String word) {
    assertThat(ShellWords.split("a " + Shell.quote(word))).containsExactly("a", word);
  }

  @Test
  void readsArraysDependenciesAndLicences() {
    ArraySpec array = ArraySpec.parse("9,0-8:4,4%2");
    assertThat(array.indexes()).containsExactly(0, 4, 8, 9);
    assertThat(array.throttle()).isEqualTo(2);
    Dependencies any = Dependencies.parse("after:{a,b}_3+5:7_*?singleton?12");
    assertThat(any).hasToString("after:{a,b}_3+5?after:7?singleton?afterany:12");
    assertThat(any.names()).containsExactly("a,b");
    assertThat(Licenses.parse("a:2,b@db,a"))
        .isEqualTo(new Licenses(false, Map.of("a", 3, "b@db", 1)));
  }

  @ParameterizedTest
  @CsvSource({
    "now+53, 2026-01-05T12:00:53Z",
    "now+2hours, 2026-01-05T14:00:00Z",
    "16:00, 2026-01-05T16:00:00Z",
    "9:30am, 2026-01-06T09:30:00Z",
    "midnight, 2026-01-06T00:00:00Z",
    "tomorrow, 2026-01-06T00:00:00Z",
    "2026-03-01T08:15, 2026-03-01T08:15:00Z",
    "01/02-10:00, 2027-01-02T10:00:00Z",
    "020126, 2026-02-01T00:00:00Z"
  })
  void readsMoments(String text, Instant expected) {
    assertThat(SlurmTimes.parse(text, Instant.parse("2026-01-05T12:00:00Z"))).isEqualTo(expected);
  }
}
