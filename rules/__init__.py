"""The games' rules as pure functions: state and dice in, new state and notes out."""
