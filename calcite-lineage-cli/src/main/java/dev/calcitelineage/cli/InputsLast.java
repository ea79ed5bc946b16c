package dev.calcitelineage.cli;

import java.util.List;
import picocli.CommandLine.IModelTransformer;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Makes the paths of the input options start after a command's own parameters. */
final class InputsLast implements IModelTransformer {
  @Override
  public CommandSpec transform(CommandSpec command) {
    List<PositionalParamSpec> all = List.copyOf(command.positionalParameters());
    for (PositionalParamSpec paths : all) {
      if (paths.isMultiValue()) {
        command
            .remove(paths)
            .addPositional(paths.toBuilder().index(all.size() - 1 + "..*").build());
      }
    }
    return command;
  }
}
