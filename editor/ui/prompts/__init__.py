"""Questions, messages, file pickers and progress: the window's side of the session's `Prompts`."""
