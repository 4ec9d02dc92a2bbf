// The desktop app's `hand` on Windows. The app's own program serves as its Node.
// A batch file won't do: PowerShell passes an address to cmd.exe without quotes, which ends the command at its `&`.
// Nor will a PowerShell script, which Windows refuses to run by default.
using System;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Text.RegularExpressions;

static class Hand
{
    static int Main()
    {
        string resources = Path.GetFullPath(Path.Combine(AppDomain.CurrentDomain.BaseDirectory, ".."));
        string program = Path.GetFullPath(Path.Combine(resources, "..", "Browser Hand.exe"));
        string script = Path.Combine(resources, "app.asar.unpacked", "out", "client", "hand.cjs");
        // All that follows this program's name goes on as it was written, with its quotes.
        string words = Regex.Replace(Environment.CommandLine, "^(\"[^\"]*\"|[^\" \t])*", "");

        Environment.SetEnvironmentVariable("ELECTRON_RUN_AS_NODE", "1");
        // Ctrl+C reaches the client too, which decides how to end.
        Console.CancelKeyPress += (sender, press) => press.Cancel = true;
        try
        {
            var client = Process.Start(new ProcessStartInfo(program, "\"" + script + "\"" + words) { UseShellExecute = false });
            client.WaitForExit();
            return client.ExitCode;
        }
        catch (Win32Exception error)
        {
            Console.Error.WriteLine("{0} can't be run: {1}\nInstall Browser Hand again.", program, error.Message);
            return 1;
        }
    }
}
