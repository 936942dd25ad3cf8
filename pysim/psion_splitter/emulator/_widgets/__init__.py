"""What the system draws for a program: dialogs, menus, messages, the toolbar and the viewer."""
