/** Takes the arguments of javac. This text is put after that of Resident, and so can have no imports. */
final class Javac extends Resident {
    @Override
    boolean succeeds(String[] words) {
        java.util.List<String> arguments = new java.util.ArrayList<>();
        // This is the command's default, which a later option replaces.
        arguments.add("--class-path=.");
        arguments.addAll(java.util.List.of(words));
        // Otherwise a student's plug-in would be run here, where others are compiled.
        arguments.add("--processor-path=" + System.getProperty("java.class.path"));
        javax.tools.Tool compiler = javax.tools.ToolProvider.getSystemJavaCompiler();
        return compiler.run(null, null, null, arguments.toArray(new String[0])) == 0;
    }
}
