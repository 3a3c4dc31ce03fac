package dev.factmill.cli;

import dev.factmill.base.Settings;
import dev.factmill.model.SelfCheck;
import dev.factmill.pipeline.Doctor;
import dev.factmill.store.Storage;
import dev.factmill.verify.Compute;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

@Command(
    name = "doctor",
    description = "Checks each executor's engine and device against the CPU, on a tiny model.",
    footer = "%nExample: factmill doctor --engine samediff")
final class DoctorCommand extends Job {
  @Mixin Flag.Compute flags;

  @Override
  void run(Storage storage, Settings settings, Summary summary) {
    Compute compute = Compute.from(settings);
    for (Doctor.Finding finding : Doctor.run(compute)) {
      summary.line(
          "Executor %s, engine %s, precision %s: %s",
          finding.place(),
          compute.engine().name().toLowerCase(Locale.ROOT),
          compute.precision().name().toLowerCase(Locale.ROOT),
          finding.passed() ? "ok" : "FAILED");
      SelfCheck check = finding.check();
      if (check == null) {
        summary.line("  %s", finding.fault());
      } else {
        summary.line(
            "  error against the CPU: forward %.1e, backward %.1e (bound %.0e); a step %s the loss",
            check.logitError(),
            check.gradientError(),
            SelfCheck.bound(compute.precision()),
            check.learns() ? "lowers" : "DOES NOT lower");
      }
      if (!finding.passed()) {
        exitCode = ExitCode.SOFTWARE;
      }
    }
  }
}
