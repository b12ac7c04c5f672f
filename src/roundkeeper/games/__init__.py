"""The bundled games. Reach them through `roundkeeper.registry`."""
