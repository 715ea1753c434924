//! Gives the Windows program its icon and version, which Explorer shows.

fn main() {
    println!("cargo::rerun-if-changed=icon.ico");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return;
    }
    let mut resource = winresource::WindowsResource::new();
    resource.set_icon("icon.ico").set("ProductName", "Sparkloom").set("FileDescription", "Sparkloom");
    // The program works without them, and a check of its types from another system has no resource compiler.
    if let Err(error) = resource.set("OriginalFilename", "sparkloom.exe").compile() {
        println!("cargo::warning=the program gets no icon or version: {error}");
    }
}
