"""Builds the C library of this checkout, and puts it in the wheel."""

import subprocess
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Library(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            raise ValueError("this package holds a compiled library: install it without -e")
        self.prefix = TemporaryDirectory()
        subprocess.run([Path(self.root, "../../bindings/c/install"), self.prefix.name], check=True)
        build_data["force_include"][f"{self.prefix.name}/lib/libfixbase.so"] = "ckzg/libfixbase.so"
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{sysconfig.get_platform().replace('-', '_')}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.prefix.cleanup()
