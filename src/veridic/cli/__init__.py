"""The command line: parse, call, render. Heavy imports wait inside the commands, so that --help is instant."""
