package org.slurmtwin.testkit;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.slurmtwin.conf.SlurmConf;
import org.slurmtwin.model.Cluster;
import org.slurmtwin.simulator.Scenario;
import org.slurmtwin.simulator.workload.Workload;
import org.slurmtwin.study.search.Trial;
import org.slurmtwin.testkit.replay.ReplayableFailure;

/** Carries out {@link SlurmTest}. */
final class SlurmExtension implements TestTemplateInvocationContextProvider {
  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return context.getRequiredTestMethod().isAnnotationPresent(SlurmTest.class);
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    SlurmTest test = context.getRequiredTestMethod().getAnnotation(SlurmTest.class);
    checkArgument(test.seeds() > 0, "@SlurmTest needs at least one seed");
    Trial base = load(locate(test.value(), context.getRequiredTestClass()));
    LongStream seeds =
        context
            .getConfigurationParameter("slurmtwin.seed")
            .map(seed -> LongStream.of(Long.parseLong(seed)))
            .orElseGet(() -> LongStream.range(base.seed(), base.seed() + test.seeds()));
    return seeds.mapToObj(
        seed -> new Run(test.faults() ? base.withRandomFaults(seed) : base.withSeed(seed)));
  }

  private static Path locate(String name, Class<?> test) {
    if (Files.exists(Path.of(name))) {
      return Path.of(name);
    }
    URL resource = Optional.ofNullable(test.getResource(name)).orElse(test.getResource("/" + name));
    checkArgument(
        resource != null && resource.getProtocol().equals("file"),
        "%s is neither a file under %s nor a resource in a folder of the class path",
        name,
        Path.of("").toAbsolutePath());
    try {
      return Path.of(requireNonNull(resource).toURI());
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static Trial load(Path file) {
    if (!file.toString().endsWith(".conf")) {
      return Trial.read(file);
    }
    Cluster cluster = SlurmConf.reader().lenient().read(file).cluster();
    return Trial.ofConf(Scenario.of(cluster, Workload.of(List.of())), file);
  }

  private static final class Run
      implements TestTemplateInvocationContext,
          ParameterResolver,
          TestExecutionExceptionHandler,
          AfterEachCallback {
    private final Trial trial;
    private @Nullable TestCluster cluster;

    Run(Trial trial) {
      this.trial = trial;
    }

    @Override
    public String getDisplayName(int index) {
      return "seed " + trial.seed();
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
      return List.of(this);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      Class<?> type = parameter.getParameter().getType();
      return type == TestCluster.class || type == Trial.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
      if (parameter.getParameter().getType() == Trial.class) {
        return trial;
      } else if (cluster == null) {
        cluster = TestCluster.of(trial);
      }
      return cluster;
    }

    @Override
    public void afterEach(ExtensionContext context) {
      if (cluster != null) {
        cluster.close();
      }
    }

    @Override
    public void handleTestExecutionException(ExtensionContext context, Throwable thrown)
        throws Throwable {
      if (thrown instanceof ReplayableFailure || !(thrown instanceof AssertionError failure)) {
        throw thrown;
      }
      throw cluster != null
          ? cluster.explained(failure)
          : ReplayableFailure.of(
              failure.getMessage() + "\nWith seed " + trial.seed() + ".", trial, failure);
    }
  }
}
